"""Mistakes in the layers that make blobs."""

from caffe_conformance.probes.mutants import nets
from caffe_conformance.probes.mutants.layers import reads, zeros
from caffe_conformance.probes.mutants.rewriting import without

MUTANTS = (
    *nets.ignores("NET-INPUT", "DummyData", "num shape"),
    nets.tops(
        "NET-INPUT",
        "MemoryData gives labels four axes",
        "MemoryData",
        lambda _, top: (*top, 1, 1, 1)[:4],
    ),
    nets.edits(
        "NET-INPUT",
        "Input gives every top the first shape",
        "Input",
        lambda x: x.input_param.shape.__delitem__(slice(1, None)),
    ),
    *(
        nets.edits("NET-DATA", f"{name} ignores crop_size", name, without("transform_param"))
        for name in ("Data", "ImageData")
    ),
    *nets.ignores("NET-DATA", "ImageData", "is_color"),
    nets.edits(
        "NET-DATA",
        "ImageData ignores new_height and new_width",
        "ImageData",
        without("new_height", "new_width"),
    ),
    nets.tops(
        "NET-DATA", "Data gives labels four axes", "Data", lambda _, top: (*top, 1, 1, 1)[:4]
    ),
    *nets.unchecked("NET-INPUT", BAD_SETTING="Input DummyData"),
    nets.params("NET-INPUT", "Parameter holds no blob", "Parameter", lambda _x, _shapes: []),
    *nets.ignores("NET-DATA", "HDF5Data", "batch_size"),
    *nets.ignores("NET-DATA", "WindowData", "batch_size"),
    reads("LAY-PARAMETER", "ignores its weights", "Parameter", "params", 0, zeros),
)
