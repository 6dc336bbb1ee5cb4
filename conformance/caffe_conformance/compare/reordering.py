"""Regions that a right port ranks in another order, because their scores nearly tie.

A trained net's best scores lie within a few roundings of each other. Two right runs then keep
other rows, and every later blob differs in those rows by any amount.
"""

from collections.abc import Sequence

from caffe_conformance.compare.criteria import DEFAULT_RTOL
from caffe_conformance.compare.verdicts import Row, Verdict
from caffe_conformance.net.dataflow import Lineage, Write


def reordered(rows: Sequence[Row], lineage: Lineage) -> set[Write]:
    """Such regions and the values computed from them, if right for the port's own bottoms."""
    right = {
        row.write: row.verdict
        for row in rows
        if row.own_error is not None and row.own_error <= DEFAULT_RTOL
        if row.verdict in (Verdict.ROUNDING, Verdict.DRIFT, Verdict.INHERITED)
    }
    affected: set[Write] = set()
    for index, layer in enumerate(lineage.layers):
        tops = [Write(index, top) for top in range(len(layer.tops))]
        ranks = layer.known_kind.proposes_regions and not right.keys().isdisjoint(tops)
        if ranks or not affected.isdisjoint(lineage.reads[index]):
            affected.update(tops)
    return affected & right.keys()
