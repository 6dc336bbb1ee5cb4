"""The summary of a fuzzing run, for a terminal."""

from collections.abc import Iterator, Mapping
from typing import Any

from caffe_conformance.spec.text import counted


def terminal_lines(document: Mapping[str, Any], rerun: str, export: str) -> Iterator[str]:
    yield "{backend} against {against}, as {dialect}, seed {seed}".format_map(document)
    for record in document["suites"]:
        counts = [f"{counted(record['compared'], 'input')} compared in {record['seconds']} s"]
        if record["known"]:
            counts.append(f"{record['known']:,} failing as known")
        if record["unsupported"]:
            counts.append(f"{record['unsupported']:,} unsupported")
        if record["without_expectation"]:
            counts.append(f"{record['without_expectation']:,} without an expectation")
        yield f"{record['suite']}: {', '.join(counts)}"
        for finding in record["findings"]:
            cut_short = "" if finding["shrunk"] else " (time ran out while shrinking)"
            yield f"  {finding['kind']}: {finding['cause']}{cut_short}"
            yield f"    {' '.join(finding['detail'].split())}"
            yield f"    {finding['path']}"
    found = sum(len(record["findings"]) for record in document["suites"])
    noun = "new disagreement" if any(r["known"] for r in document["suites"]) else "disagreement"
    if found:
        yield f"To write the cases as prototxt, caffemodel and arrays: {export}"
    yield f"{counted(found, noun)}. Rerun with:" if found else f"No {noun} found."
    if found:
        yield f"  {rerun}"
