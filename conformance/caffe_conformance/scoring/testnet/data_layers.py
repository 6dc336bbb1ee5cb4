"""Opening a net's data layers, and saying where Caffe would read them at random."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from caffe_conformance.files.data.batches import Feed
from caffe_conformance.files.data.databases import backend_of
from caffe_conformance.files.data.image_list import ImageList
from caffe_conformance.files.data.samples import SOURCE_BLOCKS, is_present, settings_of
from caffe_conformance.files.data.sources import open_source
from caffe_conformance.files.data.transform import Transform
from caffe_conformance.inference.engine.memory import require_memory, require_memory_for_input
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.net.reshape import reshape_net
from caffe_conformance.scoring.accuracy.model import ScoreWarning
from caffe_conformance.scoring.detection.heads import DetectionHead, detection_heads
from caffe_conformance.spec.channel_order import channels_last_advice
from caffe_conformance.spec.contract import Unsupported
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import listed

# The SSD fork's augmentations, which act in the TEST phase too, and mostly at random.
_NOT_APPLIED = ("noise_param", "distort_param", "expand_param")


@dataclass(frozen=True)
class Overrides:
    """Paths by data layer's name, in place of those in the prototxt."""

    sources: Mapping[str, Path] = field(default_factory=dict)
    mean_files: Mapping[str, Path] = field(default_factory=dict)
    root_folders: Mapping[str, Path] = field(default_factory=dict)
    batch_size: int | None = None


@dataclass(frozen=True, eq=False)
class DataLayer:
    layer: NetLayer
    path: Path
    feed: Feed
    size: int  # the number of samples in the set
    mean_file: Path | None

    def files(self) -> list[Path | None]:
        """What no output may replace."""
        return [self.path, self.mean_file, *(self.path.iterdir() if backend_of(self.path) else ())]


@dataclass(frozen=True, eq=False)
class TestNet:
    """A net with its data opened."""

    model: LoadedNet
    data: Sequence[DataLayer]
    detection_heads: Sequence[DetectionHead]
    warnings: Sequence[ScoreWarning] = ()

    def require_memory(self) -> None:
        """From one sample of each set, since reading a batch that is too large takes long."""
        shapes = {
            name: (each.feed.batch_size, *blob.shape[1:])
            for each in self.data
            for name, blob in next(replace(each.feed, batch_size=1).batches()).blobs.items()
            if name in self.model.inputs
        }
        for shape in shapes.values():
            require_memory_for_input(shape)
        require_memory(reshape_net(self.model.check.source, self.model.net, shapes))


def source_layers(net: Net) -> list[NetLayer]:
    return [layer for layer in net.layers if layer.type in SOURCE_BLOCKS]


def open_test_net(model: LoadedNet, overrides: Overrides) -> TestNet:
    layers, path = source_layers(model.net), model.check.path
    for layer in model.net.layers:
        if layer.type == "Input":
            raise InputError(
                f"has no data to test on: {layer.label} is an Input layer",
                path=path,
                hint=f"give a deploy net its labelled pictures as {option('--source')}, "
                "or give the train_val prototxt",
            )
        if layer.known_kind.is_data and layer not in layers:
            known = listed(list(SOURCE_BLOCKS))
            raise Unsupported(f"{layer.label} is a {layer.type} layer; `test` reads only {known}")
    data = [_open(model, layer, overrides) for layer in layers]
    return TestNet(model, data, detection_heads(model))


def _open(model: LoadedNet, layer: NetLayer, overrides: Overrides) -> DataLayer:
    settings, transform, mean_file = settings_of(layer.message), None, None
    batch_size = overrides.batch_size or settings.batch_size
    if batch_size < 1:
        raise InputError(f"{layer.label} has no `batch_size`", path=model.check.path)
    replacement = overrides.sources.get(layer.name)
    path = _located(model, layer, replacement, settings.source, "--source")
    if layer.type != "HDF5Data":
        stated = layer.message.transform_param
        _require_applied(layer)
        if stated.HasField("mean_file"):
            given = overrides.mean_files.get(layer.name)
            mean_file = _located(model, layer, given, stated.mean_file, "--mean-file")
        transform = Transform.of(stated, model.net.options.dialect, mean_file)
    source = open_source(layer.message, replacement, overrides.root_folders.get(layer.name))
    feed = Feed(source, tuple(layer.message.top), batch_size, transform)
    return DataLayer(layer, path, feed, source.count(), mean_file)


def _require_applied(layer: NetLayer) -> None:
    for descriptor, _ in layer.message.transform_param.ListFields():
        if descriptor.name in _NOT_APPLIED:
            raise Unsupported(f"{layer.label}: `transform_param.{descriptor.name}` is not applied")
    # The fork's scripts give every test net an empty sampler, which keeps the whole picture.
    for each in (
        layer.message.annotated_data_param.batch_sampler if layer.type == "AnnotatedData" else ()
    ):
        if each.sampler.min_scale != 1 or each.sample_constraint.ListFields():
            raise Unsupported(f"{layer.label}: a `batch_sampler` that crops is not applied")


def _located(model: LoadedNet, layer: NetLayer, given: Path | None, stated: str, flag: str) -> Path:
    """As in Caffe, a path starts from the working directory and not from the prototxt."""
    if is_present(given or stated):
        return given or Path(stated)
    if given:
        raise InputError(f"{option(flag)} names nothing that exists", path=given)
    prototxt = model.check.path
    other = option(flag, "PATH")
    hint = f"paths start from the working directory, as in Caffe; {other} replaces this one"
    for folder in prototxt.absolute().parents:
        if stated and is_present(folder / stated):
            hint = f"as in Caffe, paths start from the working directory: run from {folder}"
            break
    field_name = f"{SOURCE_BLOCKS[layer.type]}.source"
    field_name = field_name if flag == "--source" else "transform_param.mean_file"
    span = layer.source and layer.source.span_of(field_name)
    message = f"{layer.label} reads `{stated}`, which does not exist"
    raise InputError(message, path=prototxt, line=span.line if span else None, hint=hint)


def data_warnings(layers: Sequence[DataLayer], iterations: int) -> Iterator[ScoreWarning]:
    """Also raises InputError for a missing image, so that a long run does not fail late."""
    for each in layers:
        yield from _random_settings(each.layer) if each.layer.type in SOURCE_BLOCKS else ()
        source = each.feed.source
        if isinstance(source, ImageList) and (
            entry := source.require_images(iterations * each.feed.batch_size)
        ):
            message = (
                f"the line does not end in a whole number; Caffe reads the label {entry.label}"
            )
            yield ScoreWarning("doubtful-label", f"{entry.place}: {message}")
        if advice := channels_last_advice(np.shape(next(source.samples()).values[0])):
            yield ScoreWarning("channels-last", f"{each.layer.label}: {advice}")
    if len({(each.size, each.feed.batch_size) for each in layers}) > 1:
        sizes = [
            f"{each.layer.label} reads {each.size:,} samples, {each.feed.batch_size:,} at a time"
            for each in layers
        ]
        yield ScoreWarning("sets-differ", f"the data layers differ: {'; '.join(sizes)}")


def _random_settings(layer: NetLayer) -> Iterator[ScoreWarning]:
    transform, settings = layer.message.transform_param, settings_of(layer.message)

    def warning(code: str, in_caffe: str, here: str) -> ScoreWarning:
        message = f"{layer.label} {in_caffe}, so Caffe's figures may differ; here {here}"
        return ScoreWarning(code, message)

    if transform.mirror:
        in_caffe = "has `mirror`, which flips samples at random even in the TEST phase"
        yield warning("random-mirror", in_caffe, "no sample is flipped")
    if transform.crop_size and layer.phase == "TRAIN":
        in_caffe = "is in the TRAIN phase, in which `crop_size` crops at random"
        yield warning("random-crop", in_caffe, "the centre is cropped")
    if hasattr(transform, "resize_param") and len(set(transform.resize_param.interp_mode)) > 1:
        in_caffe = "has several `interp_mode`, of which each sample gets one at random"
        yield warning("random-interpolation", in_caffe, "the first is used")
    if getattr(settings, "shuffle", False):
        yield warning("random-order", "has `shuffle`", "the samples keep their stored order")
    # The Data layer has the field too, and Caffe 1.0 ignores it there.
    if layer.type == "ImageData" and settings.rand_skip > 1:
        in_caffe = "has `rand_skip`, which starts at a random sample"
        yield warning("random-skip", in_caffe, "no sample is skipped")
