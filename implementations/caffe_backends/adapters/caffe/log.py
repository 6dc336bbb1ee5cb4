"""What only Caffe's log can tell: shapes at set-up, and why it stopped."""

import re

from caffe_conformance.spec.contract import Shape

_NET_LINE = re.compile(r"^I\d+ [^\]\n]* net\.cpp:\d+\] (.*)$", re.MULTILINE)
_FATAL_LINE = re.compile(r"^F\d+ [^\]\n]*\] (.*)$", re.MULTILINE)
_PARSE_ERROR = re.compile(r"Error parsing text-format \S+ (.*)")
# A failure in one of these files is about a missing data set, not about the net.
_SOURCE_FAILURE = re.compile(
    r"^F\d+ [^\]\n]* (db_\w+|(image_|window_|hdf5_|annotated_|video_)?data_layer"
    r"|data_transformer)\.[ch]pp:(?!.*has_video_file)",
    re.MULTILINE,
)


def top_shapes(log: str) -> list[Shape]:
    """Every top's shape in order, leaving out the inner nets that RNN and LSTM log."""
    shapes: list[Shape] = []
    depth = 0
    for line in _NET_LINE.findall(log):
        if line.startswith("Initializing net from parameters"):
            depth += 1
        elif line.startswith("Network initialization done"):
            depth -= 1
        elif depth == 1 and line.startswith("Top shape:"):
            shapes.append(tuple(map(int, line.split()[2:-1])))
    return shapes


def failed_check(log: str) -> str | None:
    """The message with which Caffe aborted, if it did."""
    if fatal := _FATAL_LINE.search(log):
        parsing = _PARSE_ERROR.search(log)
        return f"Failed to parse the net: {parsing[1]}" if parsing else fatal[1].strip()
    return None


def failed_on_data_source(log: str) -> bool:
    return _SOURCE_FAILURE.search(log) is not None
