"""Data layers against a live Caffe 1.0 that opens real sources, in place of stand-ins."""

import subprocess
from pathlib import Path

import pytest

from caffe_backends.adapters.caffe import Caffe
from caffe_conformance.net.table import layer_table
from caffe_conformance.spec.contract import Rejected, ShapesRequest, Unsupported

SAMPLE = (3, 8, 10)
WRITE_HDF5 = """
import h5py, numpy
with h5py.File("set.h5", "w") as file:
    file["x"], file["label"] = numpy.zeros((6, 3, 8, 10), "f4"), numpy.zeros(6, "f4")
"""
BLOCKS = {
    "Data": 'data_param {{ source: "{folder}/lmdb" backend: LMDB {settings} }}',
    "ImageData": 'image_data_param {{ source: "{folder}/images.txt" {settings} }}',
    "WindowData": 'window_data_param {{ source: "{folder}/windows.txt" {settings} }}',
    "HDF5Data": 'hdf5_data_param {{ source: "{folder}/sets.txt" {settings} }}',
}
TWO, BOTH = "batch_size: 2", 'top: "x" top: "label"'
RESIZED = f"{TWO} new_height: 12 new_width: 14"
LAYERS = [
    *((kind, TWO, BOTH) for kind in BLOCKS),
    *((kind, TWO, 'top: "x"') for kind in BLOCKS),
    *(
        (kind, TWO, f"{BOTH} transform_param {{ crop_size: {crop} }}")
        for kind in BLOCKS
        for crop in (6, 8, 9)
    ),
    *((kind, "", BOTH) for kind in ("Data", "ImageData")),
    ("Data", f"{TWO} crop_size: 6", BOTH),
    ("ImageData", f"{TWO} is_color: false", BOTH),
    ("ImageData", f"{TWO} new_height: 12", BOTH),
    ("ImageData", RESIZED, BOTH),
    ("ImageData", RESIZED, f"{BOTH} transform_param {{ crop_size: 11 }}"),
    ("ImageData", RESIZED, f"{BOTH} transform_param {{ crop_size: 13 }}"),
    ("WindowData", TWO, f"{BOTH} transform_param {{ crop_size: 6 mean_value: [1, 2] }}"),
]


@pytest.fixture(scope="module")
def sources(caffe_python, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    image = folder / "image.ppm"
    image.write_bytes(b"P6 10 8 255\n" + bytes(240))
    (folder / "images.txt").write_text(f"{image} 0\n{image} 1\n")
    (folder / "windows.txt").write_text(f"# 0\n{image}\n3 8 10\n2\n1 0.9 0 0 5 5\n0 0 2 2 7 7\n")
    (folder / "sets.txt").write_text(f"{folder}/set.h5\n")
    convert = Path(caffe_python).with_name("convert_imageset")
    for command in ([convert, "", "images.txt", "lmdb"], [caffe_python, "-c", WRITE_HDF5]):
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder


@pytest.fixture(scope="module")
def caffe(caffe_python):
    return Caffe()


def verdict(shapes, request):
    try:
        return shapes(request)
    except Rejected:
        return "rejected"
    except Unsupported as stop:
        # The adapter cannot tell a data layer's failed check from a missing source. We can.
        if not str(stop).startswith("Check failed"):
            raise
        return "rejected"


@pytest.mark.parametrize(("kind", "settings", "rest"), LAYERS)
def test_the_checker_and_the_stand_in_agree_with_the_source(caffe, sources, kind, settings, rest):
    block = BLOCKS[kind].format(folder=sources, settings=settings)
    prototxt = f'layer {{ name: "data" type: "{kind}" {rest} {block} }}'
    by_top = {"x": SAMPLE, "label": ()} if "label" in rest else {"x": SAMPLE}
    sample = by_top if kind == "HDF5Data" else SAMPLE
    declared = ShapesRequest(prototxt=prototxt, data_shapes={"data": sample})
    real = verdict(caffe.shapes, ShapesRequest(prototxt=prototxt))
    assert verdict(layer_table, declared) == real
    if real == "rejected":
        with pytest.raises((Rejected, Unsupported)):
            caffe.shapes(declared)
    else:
        assert caffe.shapes(declared) == real
