"""An evaluation of saved predictions as a JSON document. A figure that is NaN becomes null."""

from typing import Any

import msgspec

from caffe_conformance.scoring.accuracy.model import Evaluation, Figure

_FORMAT = 1


def render_json(evaluation: Evaluation) -> str:
    settings = evaluation.settings
    document = {
        "format": _FORMAT,
        "dialect": settings.dialect,
        "axis": settings.axis,
        "ignore_label": settings.ignore_label,
        "classes": evaluation.classes,
        "class_columns": evaluation.class_columns,
        "joined_on": evaluation.joined_on,
        "ignored": evaluation.ignored,
        "results": [figure_document(evaluation, figure) for figure in evaluation.figures],
        "warnings": evaluation.warnings,
    }
    return msgspec.json.format(msgspec.json.encode(document)).decode()


def figure_document(evaluation: Evaluation, figure: Figure) -> dict[str, Any]:
    count = evaluation.count
    return {
        "top_k": figure.top_k,
        "accuracy": figure.caffe.accuracy,
        "hits": figure.hits,
        "count": count,
        "tied": figure.tied,
        "tie_rules": {
            rule.value: {"accuracy": hits / count if count else None, "hits": hits}
            for rule, hits in figure.hits_by_rule.items()
        },
        "per_class": _per_class(evaluation, figure),
        "caffe_test": _caffe_test(evaluation, figure),
    }


def _per_class(evaluation: Evaluation, figure: Figure) -> dict[str, Any] | None:
    top, hits, counts = figure.caffe.per_class, figure.class_hits, evaluation.class_counts
    if top is None or hits is None or counts is None:
        return None
    return {"accuracy": top.tolist(), "hits": hits.tolist(), "count": counts.tolist()}


def _caffe_test(evaluation: Evaluation, figure: Figure) -> dict[str, Any] | None:
    if (test := evaluation.caffe_test) is None:
        return None
    mean = test.by_top_k[figure.top_k]
    return {
        "batch_size": test.batch_size,
        "iterations": test.iterations,
        "accuracy": mean.accuracy,
        "per_class": None if mean.per_class is None else mean.per_class.tolist(),
    }
