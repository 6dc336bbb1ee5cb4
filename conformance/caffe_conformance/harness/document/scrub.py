"""Removes from a backend's text whatever differs between two runs or two machines."""

import re

from caffe_conformance.spec.text import encodable, shortened

_MAX_CHARACTERS = 4000

_VOLATILE = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        # glog, which Caffe logs with: `F1225 17:18:06.123456 4242 net.cpp:51]`.
        (r"\b([IWEF])\d{4,8} \d\d:\d\d:\d\d\.\d+ +\d+ ", r"\1 "),
        (r"\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:[.,]\d+)?Z?", "<time>"),
        (r"\b\d\d:\d\d:\d\d(?:[.,]\d+)?\b", "<time>"),
        (r"(?<![\d.])\b1\d{9}\b(?= \(unix time\)|\" if you)", "<time>"),
        # OpenCV's log: `[ERROR:0@0.012]`.
        (r"(?<=[A-Z]):\d+@[\d.]+\]", "]"),
        (r"\b0x[0-9a-fA-F]{6,16}\b", "<address>"),
        (r"(?i)\b(pid|tid|process|thread)([ =:#]{1,3})\d+", r"\1\2<id>"),
        (r"==\d+==", "==<id>=="),
        # An absolute path keeps its last part, which is enough to find a line of a traceback.
        (r"(?<=File \")/[^\"\n]{0,1000}/", ".../"),
        (r"(?<![\w/.<)\]])(?:/[\w.+@~%-]+)+/(?=[\w.-])", ".../"),
        (r"\btmp[a-z0-9_]{8}\b", "<temporary>"),
    )
)


def scrub(text: str, *, keep_end: bool = False) -> str:
    """`text` without times, process ids, addresses and folders, cut to a readable length."""
    for pattern, replacement in _VOLATILE if text else ():
        text = pattern.sub(replacement, text)
    step = -1 if keep_end else 1
    return encodable(shortened(text[::step], _MAX_CHARACTERS)[::step].rstrip())
