"""One HTML page: the net drawn, with each finding on its layer."""

from collections.abc import Sequence

from caffe_conformance.check import Check
from caffe_conformance.report.check.summary import closest, place, shown, tally, verdict
from caffe_conformance.report.common.netpage import Mark, render_net_page


def render_page(checks: Sequence[Check], notes: bool) -> str:
    best = closest(checks)
    indices = {layer.name: index for index, layer in enumerate(best.net.layers)}
    marks = [
        Mark(
            None if found.layer is None else indices.get(found.layer),
            found.code.severity,
            f"{found.code.id} {found.code.name}",
            f"{found.message}\n{place(best, found)}\nhelp: {found.help}",
        )
        for found in shown(best, notes)
    ]
    summary = " ".join([*map(verdict, checks), tally([best], notes)])
    return render_net_page(best.net, best.path.name, summary, marks)
