"""A comparison drawn on its net."""

from caffe_conformance.compare.render import wording
from caffe_conformance.compare.result import Comparison
from caffe_conformance.compare.verdicts import Row, Verdict
from caffe_conformance.net.render.page import Mark, render_net_page

_LEVELS = {Verdict.EQUAL: "ok", Verdict.ROUNDING: "ok", Verdict.INHERITED: "warning"}
_LEGEND = (
    ("equal", "Every value is within the tolerance."),
    ("rounding", "Some values are past the tolerance, and rounding explains them."),
    ("wrong", "The blob differs even when Caffe's layer is given the port's own bottoms."),
    ("inherited", "The blob differs because an earlier blob does. Mend that layer first."),
    ("drift", "The layer is right, but it magnifies the small errors of its bottoms."),
    ("the number", "A layer's largest relative error: the error as a share of the value's size."),
)


def render_page(comparison: Comparison) -> str:
    worst_first = sorted(comparison.compared, key=lambda row: not row.verdict.is_origin)
    marks = [_mark(comparison, row) for row in worst_first]
    marks += (Mark(None, "note", label, text) for label, text in wording.notes(comparison))
    if not comparison.compared:
        printed = comparison.failure.stderr_tail if comparison.failure else ""
        marks.insert(0, Mark(None, "error", "nothing compared", printed))
    elif comparison.ok is None:
        marks.insert(0, Mark(None, "error", "no verdict", wording.conclusion(comparison)))
    summary = f"{wording.conclusion(comparison)} ({wording.setting(comparison)})"
    model = comparison.model
    return render_net_page(model.net, model.check.path.name, summary, marks, _LEGEND)


def _mark(comparison: Comparison, row: Row) -> Mark:
    errors = row.difference and row.difference.errors
    label = row.verdict.replace("-", " ")
    lines = []
    if row.verdict.is_origin:
        lines = [wording.headline(comparison, row)]
        lines += (f"{name}: {text}" for name, text in wording.details(comparison, row))
    if errors:
        label += f", {errors.largest_relative:.0e}"
        lines.append(
            f"largest error in `{wording.blob_of(comparison, row)}`: "
            f"{errors.largest_absolute:.1e} absolute, {errors.largest_relative:.1e} relative"
        )
    level = _LEVELS.get(row.verdict, "error")
    return Mark(row.write.layer, level, label, "\n".join(lines))
