"""Bottoms that nothing produces, and what their author most likely meant."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from caffe_conformance.files.source import LayerSource, Message, NetSource
from caffe_conformance.net.filtering import State, flags_that_keep
from caffe_conformance.net.model import layer_label
from caffe_conformance.net.unparsed_fields import may_have_meant
from caffe_conformance.spec.findings.codes.wiring import UNKNOWN_BOTTOM
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.text import nearest

# Comparing spellings is slow, so it is done for the first faults and against the latest blobs.
_FAULTS_WITH_SPELLING_HELP = 50
_BLOBS_COMPARED = 200
_READS_LABELS = re.compile("Accuracy|Loss")


@dataclass(frozen=True)
class _Declared:
    """What the whole file declares under each name."""

    state: State
    inputs: frozenset[str]
    kept: Mapping[str, Message]  # by top
    dropped: Mapping[str, Sequence[Message]]  # by top
    layers: Mapping[str, Message]  # by layer name


def unknown_bottoms(
    source: NetSource, layers: Sequence[LayerSource], state: State
) -> Iterator[Finding]:
    """One finding for each missing blob, at its first reader."""
    names = None
    produced: dict[str, None] = {}
    unparsed: dict[str, None] = {}
    reported: set[str] = set()
    for layer in layers:
        message = layer.message
        for bottom in message.bottom:
            unparsed.pop(bottom, None)
        for index, bottom in enumerate(message.bottom):
            if bottom in produced or bottom in reported:
                continue
            reported.add(bottom)
            names = names or _names(source, state)
            for producer in names.dropped.get(bottom, ()):
                reported.update(producer.top)  # its other tops are missing for the same reason
            recent = _BLOBS_COMPARED if len(reported) <= _FAULTS_WITH_SPELLING_HELP else 0
            cause, fix = _declared_elsewhere(bottom, names) or _never_declared(
                message, index, list(islice(reversed(produced), recent)), unparsed
            )
            says = f"{layer_label(message)} reads `{bottom}`, {cause}"
            yield Finding(
                UNKNOWN_BOTTOM, says, fix, message.name, layer.span_of(f"bottom[{index}]")
            )
        produced.update(dict.fromkeys(message.top))
        unparsed.update(dict.fromkeys(message.top))
        if may_have_meant(layer, "top"):
            return  # a misspelt `top` has its own finding, and may be any blob from here on


def _names(source: NetSource, state: State) -> _Declared:
    kept: dict[str, Message] = {}
    dropped: dict[str, list[Message]] = {}
    layers: dict[str, Message] = {}
    for message in (layer.message for layer in source.layers):
        if is_kept := state.keeps(message):
            layers.setdefault(message.name, message)
        for top in set(message.top).difference(message.bottom):
            if is_kept:
                kept.setdefault(top, message)
            else:
                dropped.setdefault(top, []).append(message)
    return _Declared(state, frozenset(source.message.input), kept, dropped, layers)


def _declared_elsewhere(bottom: str, names: _Declared) -> tuple[str, str] | None:
    if later := names.kept.get(bottom):
        cause = f"which {layer_label(later)} produces only later"
        return cause, "move that layer up: Caffe runs layers in the order of the file"
    if producers := names.dropped.get(bottom):
        flags = flags_that_keep(producers, names.state)
        cause = f"whose producer {layer_label(producers[0])} is left out of this "
        fix = "give both layers the same `include` or `exclude` rules"
        return f"{cause}{names.state.phase} net", f"pass `{flags}`, or {fix}" if flags else fix
    if bottom in names.inputs:
        cause = "an `input` that Caffe drops because it has no shape"
        return cause, "add `input_shape { dim: ... }` after it"
    if (namesake := names.layers.get(bottom)) and namesake.top and bottom not in namesake.top:
        return "which is a layer's name and not a blob's", f"read its top, `{namesake.top[0]}`"
    return None


def _never_declared(
    reader: Message, index: int, recent: Sequence[str], unparsed: dict[str, None]
) -> tuple[str, str]:
    bottom, cause = reader.bottom[index], "which no layer produces"
    loose_end = next(reversed(unparsed), None)
    similar = nearest(bottom, [top for top in recent if top not in reader.bottom])
    if index and _READS_LABELS.search(reader.type) and not similar:
        fix = f"in a deploy net remove this {reader.type} layer; otherwise add a label input"
        return f"{cause}: the net has no labels", fix
    if not recent and not unparsed:
        return (
            cause,
            f'declare it first: layer {{ type: "Input" top: "{bottom}" input_param {{ ... }} }}',
        )
    if similar and (similar in unparsed or not loose_end):
        return cause, f"did you mean `{similar}`? Otherwise restore the missing layer"
    if loose_end:
        return (
            cause,
            f"point it at `{loose_end}`, which nothing has read, or restore the missing layer",
        )
    return cause, "correct the name, or restore the missing layer"
