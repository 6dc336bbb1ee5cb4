"""The report as JUnit XML: a suite for each backend and dialect, a class for each clause.

A test fails here exactly when it fails the run, so known failures are skips, and so are
unsupported cases without `--strict`.
"""

from collections import Counter
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from caffe_conformance.files.escape import printable_lines
from caffe_conformance.harness.document.model import Document
from caffe_conformance.harness.document.tally import Column, Entry, columns_of
from caffe_conformance.harness.render import wording
from caffe_conformance.harness.results import Outcome
from caffe_conformance.spec.text import printable


def render_junit(document: Document) -> str:
    root = Element("testsuites", name=printable(document.tool.name))
    root.extend(_suite(document, column) for column in columns_of(document))
    if document.stale_known_failures:
        suite = SubElement(root, "testsuite", name="known failures")
        for entry in map(printable, document.stale_known_failures):
            test = SubElement(suite, "testcase", classname="known-failures", name=entry)
            SubElement(test, "failure", type="stale", message=f"stale known failure: {entry}")
    for element in (root, *root):
        counts = Counter(child.tag for child in element.iter())
        element.set("tests", str(counts["testcase"]))
        element.set("failures", str(counts["failure"]))
        element.set("errors", str(counts["error"]))
        if element is not root:  # Jenkins's schema has no `skipped` on <testsuites>
            element.set("skipped", str(counts["skipped"]))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _suite(document: Document, column: Column) -> Element:
    suite = Element("testsuite", name=printable(column.label))
    properties = SubElement(suite, "properties")
    for name, value in {
        "tool": document.tool.version,
        "library": document.library.version,
        "backend": column.backend.version,
        "dialect": column.dialect,
        "partial": "; ".join(document.partial_because),
    }.items():
        if value:
            SubElement(properties, "property", name=name, value=printable(value))
    for entry in column.entries:
        # The first clause cited keeps a test's name the same from run to run, pass or fail.
        classname = ".".join([column.backend.name, column.dialect, *entry.case.clauses[:1]])
        test = SubElement(
            suite, "testcase", classname=printable(classname), name=printable(entry.case.id)
        )
        if entry.result.outcome is not Outcome.PASS:
            _explain(test, document, column, entry)
    return suite


def _explain(test: Element, document: Document, column: Column, entry: Entry) -> None:
    result, comparison = entry.result, wording.comparison_lines(entry)
    if entry.unexpected:
        tag = "failure" if result.outcome in (Outcome.FAIL, Outcome.UNSUPPORTED) else "error"
        mark = SubElement(test, tag, type=result.outcome, message=printable("; ".join(comparison)))
    else:
        mark = SubElement(test, "skipped", message=printable(_why_skipped(entry)))
    if result.outcome is not Outcome.UNSPECIFIED:
        clauses = [column.clauses[name] for name in entry.case.clauses]
        lines = [*map(wording.clause_heading, clauses), entry.case.why, *comparison]
        lines += wording.command_lines(document, column, entry.case.id)
        mark.text = printable_lines("\n".join(lines))
    if result.stderr_tail:
        SubElement(test, "system-err").text = printable_lines(result.stderr_tail)


def _why_skipped(entry: Entry) -> str:
    if entry.known:
        return f"known failure: {entry.result.known_failure}"
    text = wording.actual_text(entry)
    return f"unspecified: {text}" if entry.result.outcome is Outcome.UNSPECIFIED else text
