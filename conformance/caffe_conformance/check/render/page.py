"""One HTML page: the net drawn, with each finding on its layer."""

from collections import defaultdict
from collections.abc import Sequence

from caffe_conformance.check import Check
from caffe_conformance.check.render.summary import closest, place, shown, tally, verdict
from caffe_conformance.net.model import Net
from caffe_conformance.net.render.page import Mark, render_net_page
from caffe_conformance.spec.findings.finding import Finding


def render_page(checks: Sequence[Check], notes: bool) -> str:
    best = closest(checks)
    by_name = defaultdict(list)
    for index, layer in enumerate(best.net.layers):
        by_name[layer.name].append(index)
    marks = [
        Mark(
            None if found.layer is None else _layer_at(found, by_name[found.layer], best.net),
            found.code.severity,
            f"{found.code.id} {found.code.name}",
            f"{found.message}\n{place(best, found)}\nhelp: {found.help}",
        )
        for found in shown(best, notes)
    ]
    summary = " ".join([*map(verdict, checks), tally([best], notes)])
    return render_net_page(best.net, best.path.name, summary, marks)


def _layer_at(finding: Finding, namesakes: Sequence[int], net: Net) -> int | None:
    """Of the layers with the finding's name, the last that starts at or before the finding."""
    for index in reversed(namesakes):
        source, span = net.layers[index].source, finding.span
        start = source.span if source else None
        if span and start and (start.line, start.column) <= (span.line, span.column):
            return index
    return namesakes[0] if namesakes else None
