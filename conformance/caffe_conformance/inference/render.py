"""What `forward` prints of a net's outputs."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import msgspec

from caffe_conformance.inference.readout import Guess, Readout
from caffe_conformance.spec.text import counted, encodable, printable, shape_text
from caffe_conformance.spec.warning_log import with_warnings

_FORMAT = 1


def render_json(readouts: Sequence[Readout]) -> str:
    document = with_warnings({"format": _FORMAT, "outputs": readouts})
    encoded = msgspec.json.encode(document, enc_hook=lambda path: encodable(str(path)))
    return msgspec.json.format(encoded).decode()


def render_terminal(readouts: Sequence[Readout], threshold: float) -> str:
    lines = []
    for picture, own in groupby(readouts, lambda readout: readout.picture):
        lines += [str(picture)] if picture else []
        indent = "  " if picture else ""
        lines += [indent + line for readout in own for line in _lines(readout, threshold)]
    return "\n".join(map(printable, lines))


def _lines(readout: Readout, threshold: float) -> Iterator[str]:
    if readout.detections is not None:
        found = counted(len(readout.detections), "detection")
        yield f"{readout.blob}: {found} with a score of at least {threshold:g}"
        yield from map(_guess, readout.detections)
    elif readout.classes is not None:
        for sample, guesses in enumerate(readout.classes):
            which = f" of sample {sample}" if len(readout.classes) > 1 else ""
            yield f"{readout.blob}: the top {counted(len(guesses), 'class', 'classes')}{which}"
            yield from map(_guess, guesses)
    elif not readout.shape:
        yield f"{readout.blob} = {readout.mean:g}"
    else:
        values = f"from {readout.least:g} to {readout.greatest:g}, mean {readout.mean:g}"
        yield f"{readout.blob}: {shape_text(readout.shape)}, {values}"


def caption(guess: Guess) -> str:
    return f"class {guess.label}" if guess.name is None else guess.name


def _guess(guess: Guess) -> str:
    name = caption(guess) if guess.name is None else f"{guess.name} (class {guess.label})"
    box = "  from ({}, {}) to ({}, {})".format(*guess.box) if guess.box else ""
    return f"  {guess.score:8.4f}  {name}{box}"
