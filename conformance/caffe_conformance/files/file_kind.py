"""Files that pass for a prototxt or a caffemodel, told apart by how they start.

This only words a finding. Whether Caffe takes the file is for the readers to say.
"""

import re
from typing import NamedTuple

HDF5_SIGNATURE = b"\x89HDF\r\n\x1a\n"

_RAW = "download the raw file, not the page that shows it"


class FileKind(NamedTuple):
    what: str
    help: str


_KNOWN = {
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|!--|html|head|body|meta|script|\?xml)": FileKind(
        "a saved web page (HTML)", _RAW
    ),
    rb"version https://git-lfs": FileKind(
        "a Git LFS pointer", "run `git lfs pull` in its repository, or download the file itself"
    ),
    rb"(?i)\s*(\d{3}:? )?(not found|forbidden)": FileKind(
        "a web server's error message", "check the address, and download the file again"
    ),
    rb"\{\\rtf": FileKind("rich text (RTF)", "save it as plain text"),
    rb'\s*[{\[]\s*"': FileKind("JSON", f"if it came from a web site, {_RAW}"),
    rb"\xff\xfe|\xfe\xff|(?:[\t-~]\0){4}": FileKind(
        "UTF-16 text", "save it as UTF-8 without a byte-order mark (BOM)"
    ),
    rb"PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!|BZh[1-9]|\xfd7zXZ": FileKind(
        "a compressed archive", "unpack it, and use the file inside"
    ),
    re.escape(HDF5_SIGNATURE): FileKind(
        "an HDF5 file", "HDF5 holds data or weights, but never a net"
    ),
}


def detect_kind(data: bytes) -> FileKind | None:
    head = data[:4096]
    return next((found for start, found in _KNOWN.items() if re.match(start, head)), None)


def looks_binary(data: bytes) -> bool:
    """Protobuf's encoding is full of control codes, and text has none."""
    return len(re.findall(rb"[\0-\x08\x0e-\x1f]", data[:256])) > 2
