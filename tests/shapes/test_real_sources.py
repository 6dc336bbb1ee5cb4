"""Data layers against a live Caffe 1.0 that opens real sources, in place of stand-ins."""

import json
import re
import subprocess
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pytest

from caffe_conformance.harness.backends.calls import call
from caffe_conformance.harness.judge import judge
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.net.requests import layer_table
from caffe_conformance.spec.contract import Rejected, ShapesRequest, Suite, Unsupported

SAMPLE = (3, 8, 10)
WRITE_HDF5 = """
import json, sys, h5py, numpy
with h5py.File("set.h5", "w") as file:
    for top, shape in json.loads(sys.argv[1]).items():
        file[top] = numpy.zeros([6, *shape], "f4")
"""
SOURCE_NAMES = {"ImageData": "images.txt", "WindowData": "windows.txt", "HDF5Data": "sets.txt"}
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


STAND_IN_CASES = [
    case
    for case in load_cases()
    if case.suite is Suite.NETS
    and "caffe-1.0" in case.expectations
    and case.request("caffe-1.0").data_shapes
]


def write_images(folder, sample, caffe_python, backend):
    """An image of the sample's shape in a list, a window file and a database named `backend`."""
    channels, height, width = sample
    image = folder / "image.pnm"
    header = f"{'P6' if channels == 3 else 'P5'} {width} {height} 255\n"
    image.write_bytes(header.encode() + bytes(channels * height * width))
    (folder / "images.txt").write_text(f"{image} 0\n{image} 1\n")
    windows = "2\n1 0.9 0 0 5 5\n0 0 2 2 7 7\n"
    (folder / "windows.txt").write_text(f"# 0\n{image}\n{channels} {height} {width}\n{windows}")
    convert = Path(caffe_python).with_name("convert_imageset")
    command = [
        convert,
        f"--backend={backend}",
        f"--gray={channels == 1}",
        "",
        "images.txt",
        backend,
    ]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def write_hdf5(folder, by_top, caffe_python):
    (folder / "sets.txt").write_text(f"{folder}/set.h5\n")
    command = [caffe_python, "-c", WRITE_HDF5, json.dumps(dict(by_top))]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


@pytest.fixture(scope="module")
def sources(caffe_python, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    write_images(folder, SAMPLE, caffe_python, "lmdb")
    write_hdf5(folder, {"x": SAMPLE, "label": ()}, caffe_python)
    return folder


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


@pytest.mark.parametrize("case", STAND_IN_CASES, ids=lambda case: case.id)
def test_a_case_recorded_with_a_stand_in_holds_on_a_real_source(
    caffe, caffe_python, tmp_path, case
):
    request = case.request("caffe-1.0")
    (sample,) = request.data_shapes.values()
    backend = "lmdb" if "LMDB" in request.prototxt else "leveldb"
    if isinstance(sample, Mapping):
        write_hdf5(tmp_path, sample, caffe_python)
    else:
        write_images(tmp_path, sample, caffe_python, backend)
    name = next((file for kind, file in SOURCE_NAMES.items() if kind in request.prototxt), backend)
    prototxt = re.sub('source: "[^"]*"', f'source: "{tmp_path / name}"', request.prototxt)
    reply = call(caffe, replace(request, prototxt=prototxt, data_shapes={}))
    result = judge(case, "caffe", "caffe-1.0", reply)
    assert (result.outcome, result.message, result.mismatches) == ("pass", "", ())
