"""What fillers refuse. They run at set-up, whether or not weights are loaded afterwards."""

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.shape_rule import Refusal, bad_setting
from caffe_conformance.net.layers.sizes import Dims, InferredShape, differ, exceeds
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.codes import shapes as codes
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import shape_text, suggest

_TYPES = ("constant", "gaussian", "uniform", "xavier", "msra", "bilinear", "positive_unitball")
_SCALED_BY_SHAPE = ("xavier", "msra", "positive_unitball")
_OR_DELETE = "if the weights come from a caffemodel, delete the filler"


def check_filler_type(filler: Message, field: str) -> None:
    if filler.type not in _TYPES:
        raise Refusal(
            codes.UNKNOWN_FILLER,
            f"has a filler of unknown type `{filler.type}`",
            f"{suggest(filler.type, _TYPES)} ({_OR_DELETE})",
            f"{field}.type",
        )


def check_filler(filler: Message, field: str, shape: InferredShape, dialect: Dialect) -> None:
    check_filler_type(filler, field)
    if filler.type == "uniform" and not filler.min <= filler.max:
        raise bad_setting(f"{field}.min", filler.min, f"at most `max`, {filler.max:g}")
    if filler.type == "gaussian" and not filler.std > 0:
        raise bad_setting(f"{field}.std", filler.std, "above 0")
    if filler.sparse != -1:
        _check_sparse(filler, f"{field}.sparse", shape)
    if shape is not None and (mismatch := _mismatch(filler.type, shape, dialect)):
        needs, fix = mismatch
        says = (
            f"cannot fill a blob of {shape_text(shape)}: the `{filler.type}` filler needs {needs}"
        )
        raise Refusal(codes.FILLER_REFUSED, says, f"{fix}; {_OR_DELETE}", f"{field}.type")


def _check_sparse(filler: Message, field: str, shape: InferredShape) -> None:
    if filler.type != "gaussian" or shape == ():
        says = "sets `sparse`, which only a gaussian filler takes, on a blob with at least one axis"
        raise Refusal(codes.FILLER_REFUSED, says, "delete `sparse`", field)
    rows = shape[0] if shape else None
    if filler.sparse < 0 or exceeds(filler.sparse, rows):
        raise bad_setting(
            field, filler.sparse, f"from 0 to the blob's first size, {shape_text([rows])}"
        )


def _mismatch(kind: str, shape: Dims, dialect: Dialect) -> tuple[str, str] | None:
    if kind == "bilinear" and (len(shape) != 4 or differ(shape[2], shape[3])):
        return "4 axes and a square kernel", "use another filler"
    if kind in _SCALED_BY_SHAPE and dialect.fillers_take_any_rank and not shape:
        return "at least one axis", "use a constant filler"
    if kind in _SCALED_BY_SHAPE and not dialect.fillers_take_any_rank and len(shape) > 4:
        return (
            f"at most 4 axes in {dialect.name}",
            f"use a gaussian filler, or Caffe master (`{option('--dialect', 'caffe-master')}`)",
        )
    return None
