"""Testing a deploy net: the user's pictures stand for the data layer that it lacks."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path

from caffe_conformance.files.data.batches import Feed
from caffe_conformance.files.data.class_folders import ClassFolders, pictures_by_class
from caffe_conformance.files.data.databases import backend_of
from caffe_conformance.files.data.image_list import ImageList
from caffe_conformance.files.data.samples import SampleSource, is_present
from caffe_conformance.files.data.voc_set import VocSet, find_voc_files
from caffe_conformance.files.editing import input_layer, new_layer, unused_name, with_layers
from caffe_conformance.files.schema import message_class
from caffe_conformance.inference.engine.inputs import blob_names, require_blobs
from caffe_conformance.inference.engine.outputs import inference_outputs
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.pictures import Preprocessing, picture_inputs, picture_transform
from caffe_conformance.inference.readout import detection_blobs, detector_labels
from caffe_conformance.net.layers.sizes import InferredShape
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.scoring.accuracy.model import ScoreWarning
from caffe_conformance.scoring.detection.heads import DetectionHead, detector_of, evaluating_layers
from caffe_conformance.scoring.testnet.class_labels import folder_labels, object_labels
from caffe_conformance.scoring.testnet.data_layers import DataLayer, TestNet
from caffe_conformance.spec.dialects import SSD
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import counted, listed, shape_text

_USUAL_TOP_K = 5


@dataclass(frozen=True, kw_only=True)
class PictureSet:
    """Where the pictures and their labels are, and how they are prepared and scored."""

    source: Path
    steps: Preprocessing
    root_folder: Path | None = None
    annotations: Path | None = None
    labels: Path | None = None
    scores: str | None = None
    batch_size: int | None = None
    overlap_threshold: float | None = None
    evaluate_difficult: bool = False


def deploy_test(model: LoadedNet, pictures: PictureSet) -> TestNet:
    """The part of the net that gives the scores or the detections, with what scores them."""
    if not is_present(pictures.source):
        raise InputError(f"{option('--source')} names nothing that exists", path=pictures.source)
    if backend_of(pictures.source):
        hint = "give the test net that reads it; a deploy net takes pictures, in folders or a list"
        raise InputError("is a database", path=pictures.source, hint=hint)
    output = _scored_blob(model.net, pictures.scores)
    part = model if list(model.net.outputs) == [output] else model.part([output])
    inputs = picture_inputs(part)
    if len(inputs) != 1 or len(part.inputs) != 1:
        shapes = listed([f"`{name}` of {shape_text(x)}" for name, x in part.inputs.items()])
        message = f"`{output}` needs {shapes}, and pictures fill one input of N x 1 or 3 x H x W"
        raise InputError(message, path=model.check.path, hint="give a test net with data layers")
    ((name, layer),) = inputs.items()
    transform, colour = picture_transform(part, name, pictures.steps)
    label = unused_name("label", blob_names(model.net))
    heads: list[DetectionHead] = []
    source: SampleSource
    if detector := detector_of(part.net, output):
        head = _detection_head(model.net, detector, label, pictures)
        source, names, warnings = _annotated(head, pictures, colour=colour)
        heads.append(replace(head, class_names=names))
    else:
        classes = _class_count(part.net, output)
        source, warnings = _classified(classes, pictures, colour=colour)
        part = _with_accuracy(part, output, label, classes)
    feed = Feed(source, (name, label), pictures.batch_size or 1, transform)
    data = DataLayer(layer, pictures.source, feed, source.count(), None)
    return TestNet(part, [data], heads, warnings)


def _scored_blob(net: Net, given: str | None) -> str:
    if given:
        require_blobs(net, [given])
        return given
    names = detection_blobs(net) or inference_outputs(net)
    if len(names) != 1:
        hint = f"choose one, as in {option('--scores', names[-1] if names else 'BLOB')}"
        raise InputError(f"the net has {counted(len(names), 'output')}", hint=hint)
    return names[0]


def _class_count(net: Net, scores: str) -> int:
    writer = next(layer for layer in net.layers[::-1] if scores in layer.tops)
    shape: InferredShape = writer.top_shapes[writer.tops.index(scores)]
    has_classes = shape and len(shape) > 1 and all(size in (1, None) for size in shape[2:])
    if not (shape and has_classes and (shape[1] or 0) > 1) or writer.known_kind.gives_positions:
        raise InputError(
            f"`{scores}`, of {shape_text(shape)}, holds neither a score for each class nor the "
            "detections of a DetectionOutput layer",
            hint=f"name the scores with {option('--scores')}; `compare` judges a port of any net",
        )
    return shape[1] or 0


def _with_accuracy(model: LoadedNet, scores: str, label: str, classes: int) -> LoadedNet:
    source, taken = model.check.source, {*blob_names(model.net)}
    taken |= {layer.name for layer in model.net.layers}
    batch = (next(iter(model.inputs.values())) or (1,))[0] or 1
    added = [input_layer(source, unused_name("labels", taken), {label: (batch,)})]
    for name, top_k in (("accuracy", 1), (f"accuracy_top{_USUAL_TOP_K}", _USUAL_TOP_K)):
        if top_k < classes:
            top = unused_name(name, taken)
            wiring = {"name": top, "bottom": [scores, label], "top": [top]}
            added.append(new_layer(source, None, **wiring, type="Accuracy"))
            added[-1].message.accuracy_param.top_k = top_k
    return model.with_source(with_layers(source, (*source.layers, *added)))


def _classified(
    classes: int, pictures: PictureSet, *, colour: bool
) -> tuple[SampleSource, Sequence[ScoreWarning]]:
    if pictures.annotations or pictures.overlap_threshold or pictures.evaluate_difficult:
        flags = map(option, ("--annotations", "--overlap-threshold", "--evaluate-difficult"))
        raise InputError(f"{listed(list(flags))} are for a net with a DetectionOutput layer")
    if pictures.source.is_dir():
        by_class = pictures_by_class(pictures.source)
        labels, warnings = folder_labels(pictures.source, by_class, classes, pictures.labels)
        return ClassFolders(by_class, labels, colour), warnings
    if pictures.labels:
        raise InputError(
            f"gives each picture's class as a number, so {option('--labels')} cannot apply to it",
            path=pictures.source,
            hint=f"leave {option('--labels')} out, or give a folder of pictures for each class",
        )
    images = ImageList(pictures.source, colour=colour, read_by_caffe=False)
    root, first = pictures.root_folder, next(images.entries()).name
    if root is None and not is_present(first) and is_present(pictures.source.parent / first):
        root = pictures.source.parent
    images = replace(images, root_folder=f"{root}/" if root and not Path(first).anchor else "")
    if doubtful := images.require_images(images.count()):
        hint = "write each picture's path, one space, and the number of its class"
        raise doubtful.place.error("the line does not end in a whole number", hint)
    return images, ()


def _detection_head(
    net: Net, detector: NetLayer, objects: str, pictures: PictureSet
) -> DetectionHead:
    """With the settings of Pascal VOC's challenge, unless the net has a DetectionEvaluate layer."""
    blob = detector.tops[0]
    stated = next((each for each in evaluating_layers(net) if blob in each.message.bottom), None)
    settings = message_class("DetectionEvaluateParameter", SSD)(evaluate_difficult_gt=False)
    if stated:
        settings = deepcopy(stated.message.detection_evaluate_param)
    else:
        settings.num_classes, settings.background_label_id = detector_labels(detector)
    if pictures.overlap_threshold:
        settings.overlap_threshold = pictures.overlap_threshold
    settings.evaluate_difficult_gt |= pictures.evaluate_difficult
    settings.ClearField("resize_param")  # the pictures are warped, whatever it says
    return DetectionHead("mean average precision", blob, objects, settings, detector, None)


def _annotated(
    head: DetectionHead, pictures: PictureSet, *, colour: bool
) -> tuple[VocSet, Mapping[int, str], Sequence[ScoreWarning]]:
    files = find_voc_files(pictures.source, pictures.annotations, pictures.root_folder)
    labels, names = object_labels(files.class_names(), head.settings, pictures.labels)
    warnings = [ScoreWarning(*doubt) for doubt in files.doubts.items()]
    return VocSet(files.pairs, labels, colour), names, warnings
