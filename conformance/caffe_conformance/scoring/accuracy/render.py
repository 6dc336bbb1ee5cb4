"""The formats of `accuracy`: a table for the terminal, and JSON."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from tabulate import tabulate

from caffe_conformance.scoring.accuracy.model import Evaluation, Figure
from caffe_conformance.spec.dialects import DIALECTS, TieRule
from caffe_conformance.spec.text import counted

_MOST_COLUMNS_SHOWN = 12
_RULE_NAMES = {
    TieRule.HIGHER_INDEX_WINS: "higher index wins",
    TieRule.AGAINST_LABEL: "ties are misses",
    TieRule.LOWER_INDEX_WINS: "lower index wins (argmax)",
    TieRule.FOR_LABEL: "ties are hits",
}
_JSON_FORMAT = 1


def render_table(evaluation: Evaluation) -> str:
    sections = [
        _heading(evaluation),
        _figures(evaluation),
        _ties(evaluation) if evaluation.count else "",
        _classes(evaluation),
        "\n".join(f"warning: {warning.message}" for warning in evaluation.warnings),
    ]
    return "\n\n".join(filter(None, sections))


def _heading(evaluation: Evaluation) -> str:
    ignored = f" ({evaluation.ignored:,} more ignored)" if evaluation.ignored else ""
    heading = (
        f"{counted(evaluation.count, 'sample')}{ignored}, "
        f"{counted(evaluation.classes, 'class', 'classes')}, {evaluation.settings.dialect}"
    )
    if columns := evaluation.class_columns:
        if len(columns) > _MOST_COLUMNS_SHOWN:
            half = _MOST_COLUMNS_SHOWN // 2
            columns = (*columns[:half], "...", *columns[-half:])
        heading += f"\nclasses: {', '.join(columns)}"
    if evaluation.joined_on:
        heading += f"\nrows joined on: {evaluation.joined_on}"
    test = evaluation.caffe_test
    if test is None:
        return heading
    batches = coverage(test.batch_size, test.iterations, test.set_size)
    return f"{heading}\ncaffe test: the mean of {batches}"


def coverage(batch_size: int, iterations: int, set_size: int) -> str:
    read = batch_size * iterations
    if read < set_size:
        extent = f"never reaching the last {set_size - read:,} of {set_size:,}"
    elif again := read % set_size:
        extent = f"wrapping around, so the first {again:,} of {set_size:,} weigh more"
    else:
        extent = "covering the set evenly"
    return f"{counted(iterations, 'batch', 'batches')} of {batch_size:,}, {extent}"


def _figures(evaluation: Evaluation) -> str:
    test = evaluation.caffe_test
    rows = [
        [
            f"top-{figure.top_k}",
            six_digits(figure.caffe.accuracy),
            *([six_digits(test.by_top_k[figure.top_k].accuracy)] if test else []),
            f"{figure.hits:,}",
            f"{evaluation.count:,}",
            f"{figure.tied:,}",
        ]
        for figure in evaluation.figures
    ]
    headers = ["", "accuracy", *(["caffe test"] if test else []), "hits", "count", "on a tie"]
    return aligned_table(headers, rows)


def _ties(evaluation: Evaluation) -> str:
    figures, count = evaluation.figures, evaluation.count
    if not any(figure.tied for figure in figures):
        return "No sample hangs on a tie."
    rows = [
        [_rule_name(rule), *(six_digits(figure.hits_by_rule[rule] / count) for figure in figures)]
        for rule in TieRule
    ]
    table = aligned_table(["tie rule", *(f"top-{figure.top_k}" for figure in figures)], rows)
    ranges = [_range(figure, count) for figure in figures if figure.tied]
    return "\n".join([table, "", *ranges])


def _rule_name(rule: TieRule) -> str:
    users = [
        dialect.name
        for dialect in DIALECTS.values()
        if dialect.tie_rule is rule and dialect.follows is None
    ]
    return f"{_RULE_NAMES[rule]} ({', '.join(users)})" if users else _RULE_NAMES[rule]


def _range(figure: Figure, count: int) -> str:
    hits = figure.hits_by_rule.values()
    low, high = (f"{10_000 * end // count / 100:.2f}%" for end in (min(hits), max(hits)))
    return (
        f"Ties decide {counted(figure.tied, 'sample')} at top-{figure.top_k}: "
        f"the rule alone moves accuracy from {low} to {high}."
    )


def _classes(evaluation: Evaluation) -> str:
    if evaluation.class_counts is None:
        return ""
    counts = evaluation.class_counts.tolist()
    columns = [
        ("class", [str(index) for index in range(evaluation.classes)]),
        ("count", [f"{count:,}" for count in counts]),
    ]
    for figure in evaluation.figures:
        assert figure.class_hits is not None
        assert figure.caffe.per_class is not None
        tops = zip(figure.caffe.per_class.tolist(), counts, strict=True)
        columns += [
            (
                f"top-{figure.top_k}",
                [six_digits(top) if count else "empty" for top, count in tops],
            ),
            ("hits", [f"{hits:,}" for hits in figure.class_hits.tolist()]),
        ]
        test = evaluation.caffe_test
        if test and (means := test.by_top_k[figure.top_k].per_class) is not None:
            columns.append(("caffe test", [six_digits(mean) for mean in means.tolist()]))
    headers, cells = zip(*columns, strict=True)
    table = aligned_table(headers, zip(*cells, strict=True))
    return table if all(counts) else f"{table}\n\nCaffe reports 0 for an empty class."


def aligned_table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    alignment = ["left", *["right"] * (len(headers) - 1)]
    return tabulate(rows, headers, disable_numparse=True, colalign=alignment)


def six_digits(value: float) -> str:
    """Six significant digits, as in Caffe's log."""
    return f"{value:g}"


def render_json(evaluation: Evaluation) -> str:
    """A figure that is NaN becomes null."""
    settings = evaluation.settings
    document = {
        "format": _JSON_FORMAT,
        "dialect": settings.dialect,
        "axis": settings.axis,
        "ignore_label": settings.ignore_label,
        "classes": evaluation.classes,
        "class_columns": evaluation.class_columns,
        "joined_on": evaluation.joined_on,
        "ignored": evaluation.ignored,
        "results": [figure_document(evaluation, figure) for figure in evaluation.figures],
        "renumbering": evaluation.renumbering,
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
