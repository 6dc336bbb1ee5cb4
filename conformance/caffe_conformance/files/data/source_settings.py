"""The layers whose sources we read, and the block that names each one's source."""

from caffe_conformance.files.source import Message

SOURCE_BLOCKS = {
    "Data": "data_param",
    "ImageData": "image_data_param",
    "HDF5Data": "hdf5_data_param",
}


def settings_of(layer: Message) -> Message:
    return getattr(layer, SOURCE_BLOCKS[layer.type])
