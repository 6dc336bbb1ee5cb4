"""Warnings for nets that load but are wrong, and notes on what other runtimes do differently."""

from collections.abc import Iterator
from dataclasses import replace

from caffe_conformance.check.lint import (
    accuracy,
    data,
    forks,
    hazards,
    settings,
    silent_forks,
    structure,
    training,
)
from caffe_conformance.check.lint.graph import LintedNet
from caffe_conformance.files.source import NetSource
from caffe_conformance.net.model import Net
from caffe_conformance.spec.findings.finding import Finding

_FOR_EVERY_LAYER = (
    structure.in_place,
    structure.bypassed,
    structure.empty_top,
    settings.ignored,
    settings.own_phase,
    training.weight_without_gradient,
    training.moved_loss_weight,
    hazards.in_place_on_input,
    hazards.misread_settings,
)
_BY_TYPE = {
    "Accuracy": (accuracy.class_count, accuracy.labels, accuracy.scores, accuracy.beside_loss),
    "BatchNorm": (settings.batch_statistics, settings.inline_blobs),
    "Concat": (hazards.flatten_before_concat,),
    "ContrastiveLoss": (training.unchecked_labels,),
    "Convolution": (settings.unused_kernel, settings.untyped_filler),
    "Data": (data.mean_count,),
    "Deconvolution": (settings.bilinear_groups, settings.zero_stride, settings.untyped_filler),
    "DetectionOutput": (forks.shared_without_background, forks.flat_priors),
    "Dropout": (settings.dropout_ratio,),
    "DummyData": (data.late_fillers,),
    "Eltwise": (hazards.slice_then_max,),
    "Embed": (settings.inline_blobs, settings.untyped_filler),
    "EuclideanLoss": (training.too_many_axes,),
    "HDF5Output": (data.unequal_batches, training.too_many_axes),
    "HingeLoss": (training.unchecked_labels, training.too_many_axes),
    "ImageData": (data.mean_count,),
    "InfogainLoss": (training.loss_input,),
    "InnerProduct": (settings.inline_blobs, settings.untyped_filler),
    "Input": (data.channels_last,),
    "LRN": (hazards.local_response,),
    "MultinomialLogisticLoss": (training.loss_input, training.too_many_axes),
    "Pooling": (settings.pooling, hazards.pooling),
    "SigmoidCrossEntropyLoss": (training.loss_input,),
    "Softmax": (training.one_class,),
    "SoftmaxWithLoss": (training.one_class, training.loss_input, accuracy.labels),
    "SPP": (settings.stochastic,),
}
_FOR_THE_NET = (
    structure.duplicate_names,
    data.preprocessing,
    silent_forks.crops_without_offsets,
    silent_forks.darknet_pooling,
    silent_forks.dense_priors,
    training.missing_fillers,
    hazards.training_layers,
    hazards.filtered_layers,
    hazards.outputs_named_like_layers,
    hazards.fractional_prior_sizes,
)


def lint(net: Net, source: NetSource) -> Net:
    """The net, with the warnings and notes added to its findings."""
    return replace(net, findings=(*net.findings, *_findings(net, source)))


def _findings(net: Net, source: NetSource) -> Iterator[Finding]:
    graph = LintedNet.of(net, source)
    for layer in graph.sound_layers:
        for check in (*_FOR_EVERY_LAYER, *_BY_TYPE.get(layer.type, ())):
            yield from check(graph, layer)
        for extension in net.options.dialect.extensions:
            if rule := forks.BY_EXTENSION.get((extension.name, layer.type)):
                yield from rule(graph, layer)
    for check_net in _FOR_THE_NET:
        yield from check_net(graph)
