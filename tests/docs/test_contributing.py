"""The worked example quotes the real files, and leaves out no source file that names its layer."""

import re

import pytest

QUOTATION = re.compile(r"<!-- from: (\S+) -->\n```text\n(.*?)^```$", re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def quotations(checkout):
    return dict(QUOTATION.findall((checkout / "CONTRIBUTING.md").read_text()))


def test_each_quotation_is_in_its_file(checkout, quotations):
    for name, quotation in quotations.items():
        for piece in quotation.split("...\n"):
            assert piece in (checkout / name).read_text(), name


def test_the_example_has_at_most_eight_files_and_no_other_is_named_after_it(checkout, quotations):
    roots = ("cases", "conformance", "implementations", "tests")
    named = (path for root in roots for path in (checkout / root).rglob("waifu2x.*"))
    own = {path.relative_to(checkout).as_posix() for path in named if path.suffix != ".pyc"}
    assert own <= quotations.keys()
    assert len(quotations) <= 8


def test_no_other_source_file_names_the_layer(checkout, quotations):
    naming = {
        path.relative_to(checkout).as_posix()
        for root in ("conformance", "implementations")
        for path in (checkout / root).rglob("*")
        if path.suffix in (".py", ".txt", ".toml") and "CropCenter" in path.read_text()
    }
    assert naming == {name for name in quotations if not name.startswith("cases/")}
