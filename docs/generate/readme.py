"""The README, with the published report's matrix between its two markers."""

from pathlib import Path

from caffe_conformance.report.document.storage import read_document
from caffe_conformance.report.document.tally import columns_of
from caffe_conformance.report.run.markdown import headline_matrix

CHECKOUT = Path(__file__).resolve().parents[2]
START, END = "<!-- matrix -->\n", "\n<!-- end of matrix -->"


def page() -> str:
    before, rest = (CHECKOUT / "README.md").read_text(encoding="utf-8").split(START)
    _, after = rest.split(END)
    matrix = headline_matrix(columns_of(read_document(CHECKOUT / "reports/compatibility.json")))
    return f"{before}{START}{matrix}\n{END}{after}"
