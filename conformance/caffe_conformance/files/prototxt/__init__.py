"""Reading a net from its text or its file, and writing one back."""

import re
from pathlib import Path

from caffe_conformance.files.access import os_errors_as_input_errors
from caffe_conformance.files.file_kind import FileKind, detect_kind, looks_binary
from caffe_conformance.files.pipes import read_repeatably
from caffe_conformance.files.positions import Lines
from caffe_conformance.files.prototxt.parser import parse_text
from caffe_conformance.files.prototxt.tokens import comments
from caffe_conformance.files.schema import message_class
from caffe_conformance.files.source import Message, NetSource
from caffe_conformance.files.upgrade import upgraded_layers
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.codes import files as codes
from caffe_conformance.spec.findings.finding import Finding, Span
from caffe_conformance.spec.limits import MIB
from caffe_conformance.spec.option_names import option

LARGEST_PROTOTXT = 32 * MIB
MOST_BLOCKS = 500_000
MOST_VALUES = 2_000_000

_WEIGHT_SUFFIXES = (".caffemodel", ".h5", ".hdf5")
_HEAD = 4096
_LONE_CR = re.compile(r"\r(?!\n)")
_HIDDEN_LINE = re.compile(r"\r[ \t]*+[^\s#]")


def parse_net(text: str, dialect: Dialect) -> NetSource:
    """The net in a prototxt's text, upgraded. Whatever Caffe would refuse is a finding."""
    head = text[:_HEAD].encode(errors="surrogateescape")
    if other := detect_kind(head):
        return _not_a_prototxt(other, text, dialect)
    parsed = parse_text(text, "NetParameter", dialect)
    if not parsed.complete:
        if looks_binary(head):
            advice = f"if it is a caffemodel, name it so, or give it with `{option('--weights')}`"
            return _not_a_prototxt(FileKind("binary", advice), text, dialect)
        return NetSource(parsed.message, (), parsed.findings, text)
    layers, findings = upgraded_layers(parsed.message, parsed.outline, parsed.unparsed, dialect)
    findings = (*parsed.findings, *findings, *_swallowed_lines(text))
    if not layers and not findings:
        cause = "has no layers" if text.strip() else "is empty"
        message = f"the file {cause}; Caffe loads it as a net that does nothing"
        findings = (Finding(codes.NO_LAYERS, message, "check that it is the file that you meant"),)
    return NetSource(parsed.message, layers, findings, text, parsed.inert)


def read_net(path: Path, dialect: Dialect) -> NetSource:
    """The net in a prototxt, or the one that was saved inside a caffemodel."""
    if is_caffemodel(path):
        # These bring in NumPy, which would double the time that a prototxt takes.
        from caffe_conformance.files.caffemodel import read_caffemodel
        from caffe_conformance.files.caffemodel.embedded_net import embedded_net

        return embedded_net(read_caffemodel(path, dialect), dialect)
    return parse_net(read_prototxt(path), dialect)


def read_prototxt(path: Path) -> str:
    """Caffe reads bytes: it refuses a byte-order mark, and takes comments in any encoding."""
    data = read_repeatably(path, LARGEST_PROTOTXT)
    # Counting marks is instant, where parsing this many would take minutes.
    for marks, limit, what in ((b"{<", MOST_BLOCKS, "blocks"), (b":,", MOST_VALUES, "values")):
        if sum(map(data.count, marks)) > limit:
            raise InputError(f"has more than the limit of {limit:,} {what}", path=path)
    return data.decode(errors="surrogateescape")


def is_caffemodel(path: Path) -> bool:
    """By its name, as in `snap.caffemodel.1`, or else by its first bytes."""
    suffixes = [suffix.lower() for suffix in path.suffixes]
    if suffixes and suffixes[-1] in (".prototxt", ".pbtxt", ".txt"):
        return False
    if any(suffix in _WEIGHT_SUFFIXES for suffix in suffixes):
        return True
    with os_errors_as_input_errors("read", path):
        if not path.is_file():  # a pipe can be read only once
            return False
        with path.open("rb") as file:
            head = file.read(_HEAD)
    return looks_binary(head) and not detect_kind(head)


def format_net(message: Message) -> str:
    from google.protobuf import text_format

    return text_format.MessageToString(message)


def _swallowed_lines(text: str) -> list[Finding]:
    if not _LONE_CR.search(text):
        return []
    comment = next((found for found in comments(text) if _HIDDEN_LINE.search(found[0])), None)
    if comment is None:
        return []
    message = "this comment hides the lines after it, as Caffe takes no lone CR for a line end"
    span = Lines(text).span(comment.start(), comment.start() + 1)
    advice = "save the file with Unix (LF) or Windows (CRLF) line ends"
    return [Finding(codes.COMMENT_HIDES_LINES, message, advice, span=span)]


def _not_a_prototxt(other: FileKind, text: str, dialect: Dialect) -> NetSource:
    message = f"this file is {other.what}, not a prototxt that Caffe can read"
    line = 1 + text.count("\n", 0, len(text) - len(text.lstrip()))
    finding = Finding(codes.WRONG_KIND_OF_FILE, message, other.help, span=Span(line, 1))
    return NetSource(message_class("NetParameter", dialect)(), (), (finding,), text)
