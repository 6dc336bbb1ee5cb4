"""The files that a net names: data sources, mean files and label maps."""

import copy
import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from caffe_conformance.files.data.samples import SOURCE_BLOCKS, settings_of
from caffe_conformance.files.data.survey import Survey, survey
from caffe_conformance.files.source import LayerSource, Message, NetSource
from caffe_conformance.net.filtering import state_of
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.spec.channel_order import channels_last_advice
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.extras import MissingExtra
from caffe_conformance.spec.findings.codes import mistakes as codes
from caffe_conformance.spec.findings.codes.unknown import DATA_SHAPE_NEEDED
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.text import shape_text

_OPENED_AT_SET_UP = {
    "DetectionOutput": (
        "detection_output_param.save_output_param",
        ("label_map_file", "name_size_file"),
    ),
    "DetectionEvaluate": ("detection_evaluate_param", ("name_size_file",)),
}


def starting_folder(name: str, named_in: Path) -> Path | None:
    """Where a relative path leads somewhere: the current folder, as in Caffe, or near the file."""
    beside = named_in.parent
    folders = (Path(), beside, *beside.absolute().parents) if name else ()
    # `os.path.exists` returns False for a name that is too long, where `Path.exists` raises.
    return next((each for each in folders if os.path.exists(each / name)), None)  # noqa: PTH110


def surveys_of(source: NetSource, options: NetOptions, path: Path) -> dict[LayerSource, Survey]:
    """What the files of this phase's data layers say, where they are present."""
    state = state_of(source, options)
    return {
        layer: _survey(layer.message, options.dialect, path)
        for layer in source.layers
        if layer.message.type in SOURCE_BLOCKS and state.keeps(layer.message)
    }


def with_sample_shapes(options: NetOptions, surveys: Mapping[LayerSource, Survey]) -> NetOptions:
    """A shape that the user gave is kept."""
    found = {
        layer.message.name: each.sample_shape
        for layer, each in surveys.items()
        if each.sample_shape is not None
    }
    return replace(options, data_shapes={**found, **options.data_shapes})


def with_file_findings(net: Net, surveys: Mapping[LayerSource, Survey], path: Path) -> Net:
    findings = list(net.findings)
    for layer in net.layers:
        if layer.source is None or layer.kind is None:
            continue
        findings += _missing_files(layer, path)
        found = surveys.get(layer.source, Survey())
        findings += _mean_size(layer, found, net.options)
        findings += _channel_order(layer, net.options)
        if isinstance(found.unreadable, MissingExtra):
            findings = [_with_install_advice(one, layer, found.unreadable) for one in findings]
        elif found.unreadable:
            says = f"cannot read its data: {found.unreadable.located}"
            fix = found.unreadable.hint or "repair or replace the file"
            field = f"{SOURCE_BLOCKS[layer.type]}.source"
            findings.append(layer.finding(codes.SOURCE_UNREADABLE, says, fix, field))
    return replace(net, findings=tuple(findings))


def _survey(message: Message, dialect: Dialect, path: Path) -> Survey:
    """An unreadable source above the net's folder is probably another file of the same name."""
    try:
        located = _with_found_paths(message, path)
    except UnicodeError:  # a folder's name that protobuf cannot hold
        located = message
    found, folder = survey(located, dialect), starting_folder(settings_of(message).source, path)
    is_above = folder not in (None, Path(), path.parent)
    is_damaged = found.unreadable and not isinstance(found.unreadable, MissingExtra)
    return replace(found, unreadable=None) if is_above and is_damaged else found


def _with_found_paths(message: Message, path: Path) -> Message:
    message = copy.deepcopy(message)
    settings, transform = settings_of(message), message.transform_param
    if folder := starting_folder(transform.mean_file, path):
        transform.mean_file = str(folder / transform.mean_file)
    folder = starting_folder(settings.source, path)
    # The paths inside a list of HDF5 files can start only from the current folder.
    if folder and folder != Path() and message.type != "HDF5Data":
        if message.type == "ImageData" and not Path(settings.source).is_absolute():
            settings.root_folder = os.path.join(folder, settings.root_folder)  # noqa: PTH118
        settings.source = str(folder / settings.source)
    return message


def _mean_size(layer: NetLayer, found: Survey, options: NetOptions) -> Iterator[Finding]:
    mismatch, given = found.mean_mismatch, options.data_shapes.get(layer.name)
    if found.mean_shape is None:
        return  # a wrong count of `mean_value` has a lint rule
    resizes = options.dialect.transform_resizes and layer.message.transform_param.HasField(
        "resize_param"
    )
    if (
        not mismatch
        and isinstance(given, list | tuple)
        and tuple(given) != found.mean_shape
        and not resizes
    ):
        mismatch = (
            f"the mean is {shape_text(found.mean_shape)}, and a sample is {shape_text(given)}"
        )
    if mismatch:
        says = f"cannot subtract its mean file, so its first batch aborts: {mismatch}"
        fix = "compute the mean again at the images' size, or use `mean_value` for each channel"
        yield layer.finding(codes.ABORTS_IN_FORWARD, says, fix, "transform_param.mean_file")


def _channel_order(layer: NetLayer, options: NetOptions) -> Iterator[Finding]:
    given = options.data_shapes.get(layer.name, ())
    if layer.type not in SOURCE_BLOCKS or not layer.top_shapes or layer.top_shapes[0] is None:
        return  # a crop that is refused gives the same advice
    is_cropped = bool(layer.message.transform_param.crop_size)
    for shape in given.values() if isinstance(given, Mapping) else [given]:
        if advice := channels_last_advice(shape, is_picture=is_cropped):
            says = "reads samples that seem to be stored channels last"
            field = f"{SOURCE_BLOCKS[layer.type]}.source"
            yield layer.finding(codes.CHANNELS_LAST, says, advice, field)


def _with_install_advice(finding: Finding, layer: NetLayer, missing: MissingExtra) -> Finding:
    if finding.code is not DATA_SHAPE_NEEDED or finding.layer != layer.name:
        return finding
    return replace(finding, help=f"{finding.help}; the source is present, but {missing}")


def _missing_files(layer: NetLayer, path: Path) -> Iterator[Finding]:
    block, fields = _OPENED_AT_SET_UP.get(layer.type, ("", ()))
    settings = layer.message
    for part in block.split("."):
        settings = getattr(settings, part, None)
    for field in fields:
        name = getattr(settings, field, "")
        if name and not starting_folder(name, path):
            says = f"names a missing `{field}`, `{name}`, without which Caffe stops at set-up"
            fix = "correct the path, which starts from the folder where Caffe runs"
            if layer.type == "DetectionOutput":
                fix = f"delete `save_output_param`, which only saves results to files; or {fix}"
            yield layer.finding(codes.FILE_NOT_FOUND, says, fix, f"{block}.{field}")
