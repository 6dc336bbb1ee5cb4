"""An SVG badge, which says "conformant" only for a full run with nothing failed or unsupported."""

from caffe_conformance.files.templating import fill
from caffe_conformance.harness.document.model import Document
from caffe_conformance.harness.document.tally import columns_of, suites_in, tally_across
from caffe_conformance.harness.render import wording
from caffe_conformance.spec.contract import Suite

_CHARACTER_WIDTH = 6.5
_PADDING = 7
# Each has a contrast of at least 4.5 to 1 with the white text.
_GREEN, _AMBER, _GREY = "#1a7f37", "#9a6700", "#656d76"


def render_badge(document: Document) -> str:
    columns = columns_of(document)
    total = tally_across(columns)
    label = " + ".join(dict.fromkeys(column.dialect for column in columns)) or "caffe"
    suites = suites_in(columns)
    if 0 < len(suites) < len(Suite):
        label += f" ({', '.join(suites)})"
    if not total.scored:
        message, colour = "nothing scored", _GREY
    elif all(column.conformant for column in columns):
        message, colour = "conformant", _GREEN
    elif document.partial_because:
        message, colour = f"partial run, {wording.fraction(total)}", _GREY
    else:
        message, colour = f"{wording.percentage(total)} of {total.scored:,}", _AMBER
    left, right = (round(len(text) * _CHARACTER_WIDTH) + 2 * _PADDING for text in (label, message))
    values = {"label": label, "message": message, "colour": colour}
    return str(fill("badge.svg", left=left, right=right, padding=_PADDING, **values))
