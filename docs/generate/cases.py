"""docs/cases.md, with the readers' limits between its two markers."""

from pathlib import Path

from caffe_conformance.files.escape import markdown_table
from caffe_conformance.harness.library import arrays, expectations, yaml_reader
from caffe_conformance.spec.limits import MIB

PAGE = Path(__file__).resolve().parents[1] / "cases.md"
START, END = "<!-- limits -->\n", "\n<!-- end of limits -->"


def page() -> str:
    before, rest = PAGE.read_text(encoding="utf-8").split(START)
    limits = {
        "A case file or its prototxt": f"{yaml_reader.MOST_BYTES // MIB} MiB of UTF-8",
        "Values in a file": f"{yaml_reader.MOST_VALUES:,}",
        "Nesting": f"{yaml_reader.MOST_DEPTH} levels",
        "Text that aliases expand to": f"{yaml_reader.MOST_CHARACTERS_FROM_ALIASES:,} characters",
        "Input arrays of one case": f"{arrays.MOST_ELEMENTS:,} elements",
        "Axes of an array": str(arrays.MOST_AXES),
        "Expected arrays of one file": f"{expectations.MOST_EXPECTED_ELEMENTS:,} elements",
    }
    table = markdown_table(["What", "Limit"], list(limits.items()))
    return f"{before}{START}{table}{END}{rest.split(END)[1]}"
