"""Reading a net from its text or its file, and writing one back."""

from pathlib import Path

from google.protobuf import text_format

from caffe_conformance.net.source import Message, NetSource
from caffe_conformance.net.text.reader import parse_text
from caffe_conformance.net.upgrade import upgraded_layers
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.support.files import MIB, read_bytes

LARGEST_PROTOTXT = 32 * MIB


def parse_net(text: str, dialect: Dialect) -> NetSource:
    """The net in a prototxt's text, upgraded. Whatever Caffe would refuse is a finding."""
    parsed = parse_text(text, "NetParameter", dialect)
    if not parsed.complete:
        return NetSource(parsed.message, (), parsed.findings, text)
    layers, findings = upgraded_layers(parsed.message, parsed.outline, parsed.unread, dialect)
    return NetSource(parsed.message, layers, parsed.findings + findings, text)


def read_net(path: Path, dialect: Dialect) -> NetSource:
    return parse_net(read_bytes(path, LARGEST_PROTOTXT).decode(errors="surrogateescape"), dialect)


def format_net(message: Message) -> str:
    return text_format.MessageToString(message)
