"""Mistakes in reading, filtering, splitting and wiring a net."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from operator import methodcaller
from typing import Any

from caffe_conformance.files.source import Message
from caffe_conformance.net.build import AUTOMATIC_TOP
from caffe_conformance.net.model import Net
from caffe_conformance.probes.mutants.mutant import Mutant, only_in
from caffe_conformance.probes.mutants.nets import Table, accepts, edits, misreads, refuses, reports
from caffe_conformance.probes.mutants.rewriting import (
    Edit,
    mentions,
    source_of,
    unshared,
    with_layers,
    without,
)
from caffe_conformance.spec.contract import PHASES, LayerRow, ShapesRequest
from caffe_conformance.spec.dialects import CAFFE_1_0, CAFFE_MASTER, SSD
from caffe_conformance.spec.findings.codes import files, shapes, wiring


def _rule_edit(clause: str, mistake: str, edit: Edit) -> Mutant:
    return edits(clause, mistake, "", lambda x: [edit(rule) for rule in (*x.include, *x.exclude)])


def _shifted(bound: str, by: int) -> Edit:
    def edit(rule: Message) -> None:
        if rule.HasField(bound):
            setattr(rule, bound, getattr(rule, bound) + by)

    return edit


def _first_only(*lists: str) -> Edit:
    return lambda message: [getattr(message, name).__delitem__(slice(1, None)) for name in lists]


def _merged_includes(layer: Message) -> None:
    for rule in layer.include[1:]:
        layer.include[0].MergeFrom(rule)
    del layer.include[1:]


def _phase_filters(layer: Message) -> None:
    if layer.HasField("phase") and not layer.include and not layer.exclude:
        layer.include.add(phase=layer.phase)


def _state_wins(
    field: str, value: Callable[[Message], Any]
) -> Callable[[ShapesRequest], ShapesRequest]:
    def read(request: ShapesRequest) -> ShapesRequest:
        state = source_of(request).message.state
        return replace(request, **{field: value(state)}) if state.HasField(field) else request

    return read


def _rewrites(pattern: str, replacement: str) -> Callable[[ShapesRequest], ShapesRequest]:
    def read(request: ShapesRequest) -> ShapesRequest:
        text = re.sub(pattern, replacement, request.prototxt)
        return request if text == request.prototxt else replace(request, prototxt=text)

    return read


def _as(dialect: str) -> Callable[[ShapesRequest], ShapesRequest]:
    return lambda request: replace(request, dialect=dialect)


def _foreign(clause: str, mistake: str, dialect: str, *words: str) -> Mutant:
    return replace(misreads(clause, mistake, _as(dialect)), touches=mentions(*words))


def _unparsed(what: str, pattern: str) -> Mutant:
    """A hand-written parser that fails on this piece of the text format."""
    return misreads("NET-SYNTAX", f"cannot read {what}", _rewrites(pattern, "?"))


def _renamed(table: Table, rename: Callable[[str], str]) -> Table:
    return tuple(
        replace(
            row,
            name=rename(row.name),
            bottoms=tuple(map(rename, row.bottoms)),
            tops=tuple(map(rename, row.tops)),
        )
        for row in table
    )


def _is_inserted(row: LayerRow) -> bool:
    return row.type == "Split" and re.search(r"_\d+_split$", row.name) is not None


def _split_names(mistake: str, pattern: str, replacement: Any) -> Mutant:
    def rename(name: str) -> str:
        return re.sub(pattern, replacement, name)

    return reports("NET-SPLIT-NAME", mistake, lambda table: _renamed(table, rename))


def _named_after_first_producer(table: Table) -> Table:
    for split in filter(_is_inserted, table):
        blob = split.bottoms[0]
        first = next(row for row in table if blob in row.tops)
        name = f"{blob}_{first.name}_{first.tops.index(blob)}_split"
        table = _renamed(table, lambda old: old.replace(split.name, name))  # noqa: B023
    return table


def _without_splits(table: Table, dropped: Callable[[LayerRow], object] = bool) -> Table:
    splits = [row for row in table if _is_inserted(row) and dropped(row)]
    blobs = {top: split.bottoms[0] for split in splits for top in split.tops}
    return _renamed(tuple(row for row in table if row not in splits), lambda n: blobs.get(n, n))


def _same_reader_once(table: Table) -> Table:
    return _without_splits(table, lambda x: any(set(x.tops) <= set(row.bottoms) for row in table))


def _splits_before_readers(table: Table) -> Iterator[LayerRow]:
    waiting: list[LayerRow] = []
    for row in table:
        if _is_inserted(row):
            waiting.append(row)
            continue
        due = [split for split in waiting if set(split.tops) & set(row.bottoms)]
        waiting = [split for split in waiting if split not in due]
        yield from (*due, row)


def _last_reader_first(table: Table) -> Table:
    swap = {
        a: b
        for row in filter(_is_inserted, table)
        for a, b in zip(row.tops, row.tops[::-1], strict=True)
    }
    return tuple(replace(row, bottoms=tuple(swap.get(b, b) for b in row.bottoms)) for row in table)


def _final_shapes(table: Table) -> Table:
    last = {
        top: shape for row in table for top, shape in zip(row.tops, row.top_shapes, strict=True)
    }
    return tuple(replace(row, top_shapes=tuple(last[top] for top in row.tops)) for row in table)


def _shapes(change: Callable[[tuple[int, ...]], tuple[int, ...]]) -> Callable[[Table], Table]:
    return lambda table: tuple(
        replace(row, top_shapes=tuple(map(change, row.top_shapes))) for row in table
    )


def _loss_weight_is_a_use(layer: Message) -> None:
    if layer.type.endswith("Loss") and len(layer.top) == 1 and not layer.loss_weight:
        layer.loss_weight.append(1)


def _zero_weight_is_a_use(layer: Message) -> None:
    layer.loss_weight[:] = [weight or 1 for weight in layer.loss_weight]


def _repeats_a_name(net: Net) -> bool:
    return len({layer.name for layer in net.layers}) < len(net.layers)


def _in_place(*types: str) -> Callable[[Net], bool]:
    return lambda net: any(x.type in types and x.tops[:1] == x.bottoms[:1] for x in net.layers)


MUTANTS = (
    _unparsed("a colon before a brace", r":\s*\{"),
    _unparsed("single quotes", r"(?m)^[^#\"\n]*: *'"),
    _unparsed("lists", r":\s*\["),
    _unparsed("angle brackets", r"(?m)^[^#\n]*<"),
    _unparsed("comments", "#"),
    _unparsed("enum values by number", r"\b(pool|phase|operation): *\d"),
    accepts("NET-SYNTAX", "an unknown field", files.UNKNOWN_FIELD),
    accepts("NET-SYNTAX", "another dialect's field", files.OTHER_DIALECT),
    accepts("NET-SYNTAX", "a field given twice", files.REPEATED_FIELD),
    accepts("NET-SYNTAX", "a value of the wrong type", files.BAD_VALUE),
    misreads("NET-UPGRADE", "cannot read V1 layers", _rewrites(r"\btype: *[A-Z_]+\b", "?")),
    misreads("NET-UPGRADE", "cannot read V0 layers", _rewrites(r"\blayers *\{\s*layer\b", "?")),
    accepts("NET-UPGRADE", "`layers` beside `layer`", files.MIXED_FORMS),
    misreads("NET-INPUT-FIELDS", "cannot read input_dim", _rewrites(r"\binput_dim\b", "?")),
    reports(
        "NET-INPUT-FIELDS",
        "names the layer after its first blob",
        lambda table: [
            replace(r, name=r.tops[0]) if (r.name, r.type) == ("input", "Input") else r
            for r in table
        ],
    ),
    misreads(
        "NET-PHASE",
        "always builds TEST",
        lambda r: r if r.phase == "TEST" else replace(r, phase="TEST"),
    ),
    misreads(
        "NET-PHASE",
        "prefers the phase in the file",
        _state_wins("phase", lambda s: PHASES[s.phase]),
    ),
    edits("NET-PHASE", "ignores include", "", without("include")),
    edits("NET-PHASE", "ignores exclude", "", without("exclude")),
    edits("NET-PHASE", "reads only the first include", "", _first_only("include")),
    edits("NET-PHASE", "reads only the first exclude", "", _first_only("exclude")),
    edits("NET-PHASE", "merges its include rules", "", _merged_includes),
    edits("NET-PHASE", "filters by a layer's own phase", "", _phase_filters),
    _rule_edit(
        "NET-PHASE",
        "reads a rule with no phase as TRAIN",
        lambda rule: setattr(rule, "phase", rule.phase),
    ),
    accepts("NET-PHASE", "include beside exclude", wiring.INCLUDE_AND_EXCLUDE),
    *(
        _rule_edit("NET-STAGE", f"ignores {name}", methodcaller("ClearField", name))
        for name in ("stage", "not_stage", "min_level", "max_level")
    ),
    _rule_edit("NET-STAGE", "reads only a rule's first stage", _first_only("stage")),
    _rule_edit("NET-STAGE", "reads only a rule's first not_stage", _first_only("not_stage")),
    _rule_edit("NET-STAGE", "leaves min_level out of the range", _shifted("min_level", 1)),
    _rule_edit("NET-STAGE", "leaves max_level out of the range", _shifted("max_level", -1)),
    misreads("NET-STAGE", "prefers the level in the file", _state_wins("level", lambda s: s.level)),
    misreads("NET-STAGE", "ignores the stages in the file", _rewrites(r"\bstate *\{[^}]*\}", "")),
    refuses("NET-ORDER", "two layers of one name", _repeats_a_name),
    refuses("NET-ORDER", "a layer with no name", lambda net: any(not x.name for x in net.layers)),
    refuses("NET-ORDER", "a net with no layers", lambda net: not net.layers),
    accepts("NET-ORDER", "a bottom that no earlier layer makes", wiring.UNKNOWN_BOTTOM),
    misreads(
        "NET-ORDER",
        "moves sources to the front",
        lambda r: with_layers(r, lambda layers: sorted(layers, key=lambda x: bool(x.bottom))),
    ),
    reports("NET-SPLIT", "inserts no splits", _without_splits),
    reports("NET-SPLIT", "counts a bottom listed twice once", _same_reader_once),
    reports(
        "NET-SPLIT",
        "puts a split before its first reader",
        lambda t: list(_splits_before_readers(t)),
    ),
    reports("NET-SPLIT", "gives the last reader the first top", _last_reader_first),
    reports(
        "NET-SPLIT",
        "makes two tops at most",
        lambda table: [
            replace(r, tops=r.tops[:2], top_shapes=r.top_shapes[:2]) if _is_inserted(r) else r
            for r in table
        ],
    ),
    _split_names("always writes top index 0", r"_\d+_split", "_0_split"),
    _split_names("leaves the top index out", r"_\d+_split", "_split"),
    _split_names("numbers the tops from 1", r"(?<=_split_)\d+$", lambda m: str(int(m[0]) + 1)),
    _split_names("writes a name that blob and layer share once", r"^(.+)_\1(?=_\d+_split)", r"\1"),
    reports(
        "NET-SPLIT-NAME",
        "names the producer before any in-place layer",
        _named_after_first_producer,
    ),
    edits("NET-LOSS-WEIGHT", "ignores loss_weight", "", without("loss_weight")),
    edits("NET-LOSS-WEIGHT", "counts a loss's own weight as a use", "", _loss_weight_is_a_use),
    edits("NET-LOSS-WEIGHT", "counts a weight of 0 as a use", "", _zero_weight_is_a_use),
    accepts("NET-LOSS-WEIGHT", "a wrong number of weights", wiring.LOSS_WEIGHT_COUNT),
    accepts("NET-LOSS-WEIGHT", "a wrong number of propagate_down", wiring.PROPAGATE_DOWN_COUNT),
    accepts("NET-IN-PLACE", "a top made twice", wiring.TOP_PRODUCED_TWICE),
    accepts("NET-IN-PLACE", "in place on a split blob", wiring.IN_PLACE_ON_SHARED_BLOB),
    *(
        accepts("NET-IN-PLACE", f"{name} in place", wiring.IN_PLACE_REFUSED, types=name)
        for name in ("AbsVal", "Flatten", "Reshape", "Split")
    ),
    *(
        refuses("NET-IN-PLACE", f"{name} in place", _in_place(name))
        for name in ("Convolution", "Pooling", "InnerProduct", "BatchNorm")
    ),
    accepts("NET-TYPE", "an unknown type", wiring.UNKNOWN_LAYER_TYPE),
    _foreign("NET-TYPE", "has Swish", CAFFE_MASTER.name, "Swish"),
    _foreign("NET-TYPE", "has Clip", CAFFE_MASTER.name, "Clip"),
    _foreign("NET-TYPE", "has Permute", SSD.name, "Permute"),
    misreads("NET-TYPE", "ignores letter case", _rewrites(r'(?i)(?<=type: ")relu', "ReLU")),
    *only_in(CAFFE_MASTER.name, _foreign("NET-TYPE", "lacks Swish", CAFFE_1_0.name, "Swish")),
    accepts("NET-BLOB-COUNT", "any number of bottoms and tops", wiring.BLOB_COUNT),
    reports(
        "NET-BLOB-COUNT",
        "gives a loss no automatic top",
        lambda table: [
            replace(r, tops=(), top_shapes=()) if AUTOMATIC_TOP in r.tops else r for r in table
        ],
    ),
    accepts("NET-BLOB", "a blob of any size", shapes.BLOB_TOO_LARGE),
    accepts("NET-BLOB", "scratch space of any size", shapes.SCRATCH_TOO_LARGE),
    accepts("NET-BLOB", "every empty blob", shapes.EMPTY_BLOB),
    refuses(
        "NET-BLOB",
        "every empty blob",
        lambda net: any(0 in (s or ()) for x in net.layers for s in x.top_shapes),
    ),
    reports("NET-BLOB", "gives a scalar one axis", _shapes(lambda shape: shape or (1,))),
    reports(
        "NET-BLOB",
        "pads shapes to four axes",
        _shapes(lambda shape: shape + (1,) * (4 - len(shape))),
    ),
    accepts("NET-FILLER", "an unknown filler", shapes.UNKNOWN_FILLER),
    accepts("NET-FILLER", "a blob that its filler cannot fill", shapes.FILLER_REFUSED),
    *only_in(
        CAFFE_MASTER.name,
        _foreign("NET-FILLER", "fills four axes at most", CAFFE_1_0.name, "xavier", "msra"),
    ),
    accepts("NET-PARAM", "too many param entries", wiring.TOO_MANY_PARAMS),
    accepts("NET-PARAM", "shared blobs of two shapes", wiring.SHARED_PARAM_SHAPE),
    accepts("NET-PARAM", "shared blobs with two multipliers", wiring.SHARED_PARAM_MULTIPLIER),
    edits(
        "NET-PARAM",
        "ignores share_mode",
        "",
        lambda x: [p.ClearField("share_mode") for p in x.param],
    ),
    edits("NET-PARAM", "shares nothing", "", unshared),
    edits("NET-PARAM", "ignores blobs in the layer", "", without("blobs")),
    reports("NET-TABLE", "gives each blob's last shape", _final_shapes),
    reports("NET-TABLE", "leaves Input layers out", lambda t: [r for r in t if r.type != "Input"]),
    reports(
        "NET-TABLE",
        "leaves Dropout out of TEST",
        lambda table: [row for row in table if row.type != "Dropout"],
    ),
)
