"""A mean file that is given in place of a net or its weights."""

from dataclasses import replace

from caffe_conformance.files.caffemodel import Caffemodel
from caffe_conformance.files.data.means import mean_shape_of, read_mean
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.codes import weights as codes
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.text import shape_text

_MOST_CHANNELS_LISTED = 4


def mean_file_note(model: Caffemodel, dialect: Dialect) -> Finding | None:
    """A description, if the file that was read as a caffemodel is a mean file."""
    if not _mean_shape(model, dialect):
        return None
    mean = read_mean(model.path, dialect)
    advice = "name it as `mean_file` in a data layer's `transform_param`"
    if len(mean) <= _MOST_CHANNELS_LISTED:
        values = " ".join(f"mean_value: {value:.6g}" for value in mean.mean((1, 2), float))
        advice += f"; for images of any size, write `{values}` there"
    return Finding(codes.MEAN_FILE, f"this is a mean file of {shape_text(mean.shape)}", advice)


def naming_mean_file(model: Caffemodel, dialect: Dialect) -> Caffemodel:
    """The same verdict on the file as weights, with the true cause if it is a mean file."""
    if not (shape := _mean_shape(model, dialect)):
        return model
    message = f"this file is a mean file of {shape_text(shape)}, not a caffemodel"
    if model.readable:
        code, outcome = codes.NO_WEIGHTS, "every weight keeps its filler's value"
    else:
        code, outcome = codes.NOT_A_CAFFEMODEL, "Caffe refuses it"
    advice = "give the .caffemodel that training saved; a mean belongs in `transform_param`"
    finding = Finding(code, f"{message}, and {outcome}", advice, path=str(model.path))
    return replace(model, source=replace(model.source, findings=(finding,)))


def _mean_shape(model: Caffemodel, dialect: Dialect) -> tuple[int, ...] | None:
    has_weights = any(layer.blobs for layer in model.layers)
    return None if has_weights or not model.path.is_file() else mean_shape_of(model.path, dialect)
