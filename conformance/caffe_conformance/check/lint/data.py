"""Inputs and data layers that load and then misbehave."""

from collections.abc import Iterator

from caffe_conformance.check.lint.graph import LintedNet
from caffe_conformance.files.source import Message
from caffe_conformance.net.filtering import State, state_of
from caffe_conformance.net.layers.caffe.sources import dummy_fillers
from caffe_conformance.net.layers.fillers import check_filler
from caffe_conformance.net.layers.shape_rule import Refusal
from caffe_conformance.net.layers.sizes import differ, exceeds
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.findings.codes import mistakes as codes
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.text import shape_text

_TRANSFORMING = ("Data", "ImageData", "AnnotatedData")
_SMALLEST_IMAGE = 16


def mean_count(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    means, shape = len(layer.message.transform_param.mean_value), layer.top_shapes[0] or ()
    if means > 1 and len(shape) > 1 and differ(means, shape[1]):
        says = f"has {means} mean values for {shape[1]}-channel data, so its first batch aborts"
        fix = "give one `mean_value`, or one for each channel"
        yield layer.finding(codes.ABORTS_IN_FORWARD, says, fix, "transform_param.mean_value")


def late_fillers(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    """DummyData runs its random fillers only in the forward pass."""
    for shape, (field, filler) in zip(layer.top_shapes, dummy_fillers(layer.message), strict=True):
        try:
            if filler is not None:
                check_filler(filler, field, shape, graph.net.options.dialect)
        except Refusal as refusal:
            says = f"{refusal.says}, so the forward pass aborts"
            yield layer.finding(codes.ABORTS_IN_FORWARD, says, "correct the filler", refusal.field)
            return


def unequal_batches(_: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    samples, labelled = (None if shape is None else (*shape, 1)[0] for shape in layer.bottom_shapes)
    if differ(samples, labelled):
        says = f"saves {samples} samples with {labelled} labels, so the forward pass aborts"
        fix = "give both bottoms the same batch size"
        yield layer.finding(codes.ABORTS_IN_FORWARD, says, fix, "bottom[1]")


def channels_last(graph: LintedNet, layer: NetLayer) -> Iterator[Finding]:
    for index, shape in enumerate(layer.top_shapes):
        if not shape or len(shape) != 4 or shape[3] != 3:
            continue
        convolved = any(
            reader.type == "Convolution" and reader.message.convolution_param.axis == 1
            for reader in graph.readers_of(layer, index)
        )
        if convolved and all(exceeds(side, _SMALLEST_IMAGE) for side in shape[1:3]):
            says = (
                f"declares `{layer.tops[index]}` as {shape_text(shape)}, which Caffe takes for "
                f"{shape[1]} channels of an image 3 pixels wide"
            )
            fix = f"use N, C, H, W order: {shape_text((shape[0], shape[3], *shape[1:3]))}"
            yield layer.finding(codes.CHANNELS_LAST, says, fix, f"input_param.shape[{index}]")


def preprocessing(graph: LintedNet) -> Iterator[Finding]:
    """Compare each TEST data layer with the TRAIN data layer that makes the same blob."""
    state = state_of(graph.source, graph.net.options)
    if state.phase != "TEST":
        return
    training = State("TRAIN", state.level, state.stages)
    trained_on = {
        message.top[0]: message
        for message in (layer.message for layer in graph.source.layers)
        if message.type in _TRANSFORMING and message.top and training.keeps(message)
    }
    for layer in graph.sound_layers:
        if layer.type in _TRANSFORMING and (counterpart := trained_on.get(layer.tops[0])):
            ours, theirs = _normalisation(layer.message), _normalisation(counterpart)
            if ours != theirs:
                says = f"feeds `{layer.tops[0]}` with {ours} in TEST, but TRAIN uses {theirs}"
                fix = "give both data layers the same `scale` and mean"
                yield layer.finding(codes.PREPROCESSING_DIFFERS, says, fix, "transform_param")


def _normalisation(message: Message) -> str:
    transform = message.transform_param
    centred = transform.HasField("mean_file") or any(transform.mean_value)
    return f"scale {transform.scale:.2g} and {'a' if centred else 'no'} mean"
