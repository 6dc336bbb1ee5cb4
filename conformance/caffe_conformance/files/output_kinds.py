"""The kinds of file that are written, and which existing files each may take the place of."""

import hashlib
import re
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

_HEAD_BYTES = 65536
_CONTROL_CODE = re.compile(rb"[\0-\x08\x0e-\x1a\x1c-\x1f]")
# A net's or a solver's first field. A report may quote a prototxt, but never starts as one does.
_PROTOTXT = re.compile(rb"""(?:\xef\xbb\xbf)?(?:\s|#.*)*+[a-z_]+\s*+(?::?\s*\{|:\s*["']|: \d)""")
_PICTURE = re.compile(rb"(?s)\x89PNG|\xff\xd8\xff|BM|II\*\0|MM\0\*|RIFF....WEBP|P[1-7]\s")
# The fields `ir_version` and `producer_name`, with which every exported model starts.
_EXPORTED = re.compile(rb"(?s)\x08.\x12\x11caffe-conformance")
_SOURCE_SUFFIXES = frozenset(
    {".prototxt", ".pbtxt", ".proto", ".py", ".sh", ".c", ".cpp", ".h", ".toml", ".yaml", ".yml"}
    | {".csv", ".tsv"}
)


@dataclass(frozen=True)
class OutputKind:
    name: str  # with its article
    may_replace: Callable[[Path], bool]  # asked only about a file that is not empty
    # Names that stand for another kind which the content alone would not tell from this one.
    foreign_suffixes: frozenset[str] = frozenset()


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)


def _is_report(path: Path) -> bool:
    head = _head(path)
    return not _CONTROL_CODE.search(head) and not _PROTOTXT.match(head)


def _is_archive(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return all(name.endswith(".npy") for name in archive.namelist())
    except zipfile.BadZipFile:
        return False


def _is_exported(path: Path) -> bool:
    return path.is_file() and bool(_EXPORTED.match(_head(path)))


REPORT = OutputKind("a report", _is_report, _SOURCE_SUFFIXES)
ARCHIVE = OutputKind("an .npz of arrays", _is_archive)
PICTURE = OutputKind("a picture", lambda path: bool(_PICTURE.match(_head(path))))
# Another program's model may hold the only copy of its weights.
EXPORTED_MODEL = OutputKind("an ONNX model that caffe-conformance wrote", _is_exported)
NEW_FILE = OutputKind("empty", lambda _: False)


def external_data_of(model: Path) -> OutputKind:
    """Raw numbers have no signature, so the model that lies beside them vouches for them."""
    return OutputKind(f"the data of an exported {model.name}", lambda _: _is_exported(model))


def drawn_weights_mark(caffemodel: bytes) -> bytes:
    """NetParameter's field `name`, to put before weights that came from a seed.

    It holds their digest, so that weights which were trained or edited later no longer bear it.
    """
    return _name_field(b"seeded by caffe-conformance " + _digest([caffemodel]))


def weights_like(caffemodel: bytes) -> OutputKind:
    """Weights take the place only of drawn weights, or of a copy of themselves."""

    def may_replace(path: Path) -> bool:
        size = len(blank := drawn_weights_mark(b""))
        if not _head(path).startswith(blank[:-64]) and path.stat().st_size != len(caffemodel):
            return False
        old = path.read_bytes()
        return old == caffemodel or old[:size] == drawn_weights_mark(old[size:])

    return OutputKind("weights that caffe-conformance drew from a seed", may_replace)


def rewritten_weights_mark(parts: Iterable[bytes | memoryview]) -> bytes:
    """To put first in a caffemodel, whose own `name` then takes the place of this one."""
    return _name_field(b"rewritten by caffe-conformance " + _digest(parts))


def rewritten_net_mark(parts: Iterable[bytes]) -> bytes:
    """The first line of a prototxt. A net that was edited later no longer fits it."""
    return b"# Rewritten by caffe-conformance " + _digest(parts) + b"\n"


def _bears(mark: Callable[[Iterable[bytes]], bytes], path: Path) -> bool:
    """Whether the file starts with the mark of the rest of it."""
    blank = mark([])
    with path.open("rb") as file:
        head = file.read(len(blank))
        rest = iter(lambda: file.read(_HEAD_BYTES), b"")
        return head.startswith(blank[: blank.index(_digest([]))]) and head == mark(rest)


REWRITTEN_NET = OutputKind("a net as `rewrite` left it", partial(_bears, rewritten_net_mark))
REWRITTEN_WEIGHTS = OutputKind(
    "weights as `rewrite` left them", partial(_bears, rewritten_weights_mark)
)


def _digest(parts: Iterable[bytes | memoryview]) -> bytes:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest().encode()


def _name_field(name: bytes) -> bytes:
    return bytes((0x0A, len(name))) + name
