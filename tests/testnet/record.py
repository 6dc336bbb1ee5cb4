"""Records what the real `caffe test` prints for cases.yaml. CAFFE_PYTHON names Caffe's Python."""

import json
import os
import tempfile
from pathlib import Path

import yaml

from tests.testnet.sets import caffe_test, write_sets

CASES = yaml.safe_load(Path(__file__).with_name("cases.yaml").read_text())
RECORDED = Path(__file__).with_name("recorded.json")
ITERATIONS = 4
RECURRENT = """layer {{ name: "steps" type: "{}" bottom: "data" bottom: "label" top: "hidden"
  param {{ lr_mult: 0 }} recurrent_param {{ num_output: 2
    weight_filler {{ value: 0.4 }} bias_filler {{ value: 0.1 }} }} }}"""


def data_layer(case, name="set", tops=("data", "label"), batch_size=3):
    kind = next(key for key in ("Data", "ImageData", "HDF5Data") if key in case)
    block, own = {
        "Data": ("data_param", f"backend: {case.get('backend', 'LMDB')}"),
        "ImageData": ("image_data_param", "root_folder: 'images/'"),
        "HDF5Data": ("hdf5_data_param", ""),
    }[kind]
    settings = f"source: '{case[kind]}' batch_size: {batch_size} {own} {case.get('settings', '')}"
    transform = f"transform_param {{ {case['transform']} }}" if "transform" in case else ""
    named = " ".join(f"top: '{top}'" for top in tops)
    body = f"{named} {block} {{ {settings} }} {transform}"
    return f"layer {{ name: '{name}' type: '{kind}' {body} }}\n"


def write_net(folder, name):
    case = CASES[name]
    steps = RECURRENT.format(case["recurrent"]) if "recurrent" in case else ""
    (folder / f"{name}.prototxt").write_text(data_layer(case) + steps)
    return f"{name}.prototxt"


def record(caffe_python, name):
    # Each case gets its own sets, because Caffe writes into a database that it fails to open.
    with tempfile.TemporaryDirectory() as temporary:
        write_sets(folder := Path(temporary))
        return caffe_test(caffe_python, folder, write_net(folder, name), ITERATIONS)


if __name__ == "__main__":
    answers = {name: record(os.environ["CAFFE_PYTHON"], name) for name in CASES}
    RECORDED.write_text(json.dumps(answers, indent=1) + "\n")
