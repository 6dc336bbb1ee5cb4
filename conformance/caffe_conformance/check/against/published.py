"""The runtimes of the published report. `make compatibility` derives their file from the report."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from caffe_conformance.check.against.records import Runtime

PUBLISHED = Path(__file__).with_name("published.json")


def published_runtimes() -> list[Runtime]:
    return msgspec.json.decode(PUBLISHED.read_bytes(), type=list[Runtime])


def runtimes_text(runtimes: Iterable[Runtime]) -> str:
    """One runtime a line."""
    return "[\n" + ",\n".join(msgspec.json.encode(each).decode() for each in runtimes) + "\n]\n"
