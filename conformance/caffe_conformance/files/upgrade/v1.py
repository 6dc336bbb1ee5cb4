"""From `layers { type: RELU }` to `layer { type: "ReLU" }`."""

from caffe_conformance.files.schema import message_class
from caffe_conformance.files.source import Message
from caffe_conformance.files.upgrade.draft import Draft
from caffe_conformance.spec.dialects import Dialect

# The types whose current name is not simply the old one's words, capitalised.
_IRREGULAR_TYPES = {
    "ABSVAL": "AbsVal",
    "ARGMAX": "ArgMax",
    "BNLL": "BNLL",
    "HDF5_DATA": "HDF5Data",
    "HDF5_OUTPUT": "HDF5Output",
    "LRN": "LRN",
    "MVN": "MVN",
    "NONE": "",
    "RELU": "ReLU",
    "SOFTMAX_LOSS": "SoftmaxWithLoss",
    "TANH": "TanH",
}
# Lists that merge, by position, into the fields of `param` blocks.
_PARAM_LISTS = {
    "param": "name",
    "blob_share_mode": "share_mode",
    "blobs_lr": "lr_mult",
    "weight_decay": "decay_mult",
}
_DATA_BLOCKS = {
    "Data": "data_param",
    "ImageData": "image_data_param",
    "WindowData": "window_data_param",
}
_TRANSFORMS = ("scale", "mean_file", "crop_size", "mirror")


def from_v1(old: Draft, dialect: Dialect) -> Draft:
    new = old.successor(message_class("LayerParameter", dialect)())
    new.unparsed = old.unparsed
    for field, value in old.message.ListFields():
        if field.name == "type":
            new.message.type = _current_type(field.enum_type.values_by_number[value].name)
        elif field.name in _PARAM_LISTS:
            _merge_into_params(new, old, field.name, value)
        else:
            new.copy(field.name, old, field.name)
    new.place("type", old, "type")
    _move_transforms(new)
    return new


def _current_type(old_name: str) -> str:
    regular = "".join(word.capitalize() for word in old_name.split("_"))
    return _IRREGULAR_TYPES.get(old_name, regular)


def _merge_into_params(new: Draft, old: Draft, name: str, values: Message) -> None:
    for index, value in enumerate(values):
        if index == len(new.message.param):
            new.message.param.add()
        setattr(new.message.param[index], _PARAM_LISTS[name], value)
        new.place(f"param[{index}].{_PARAM_LISTS[name]}", old, f"{name}[{index}]")


def _move_transforms(layer: Draft) -> None:
    if block := _DATA_BLOCKS.get(layer.message.type):
        settings = getattr(layer.message, block)
        for name in filter(settings.HasField, _TRANSFORMS):
            layer.copy(f"transform_param.{name}", layer, f"{block}.{name}")
            settings.ClearField(name)
