from docs.generate.findings import page


def test_the_page_is_current(checkout):
    assert (checkout / "docs/reference/findings.md").read_text() == page(), "run `make docs`"
