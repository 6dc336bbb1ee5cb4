"""Runs inside Caffe's interpreter, so it keeps to Python 3.6, NumPy and pycaffe.

Each line of input names a folder that holds a job. A failed check aborts Caffe and importing it
takes a second, so every job runs in a fork, which leaves its reply and its log in the folder.
"""

import json
import os
import re
import resource
import struct
import sys
from pathlib import Path
from typing import Any, Dict, List, Optional, Tuple

Job = Dict[str, Any]
Dims = List[int]

# The layers that open a source at set-up: their V1 type, and the block with their batch size.
SOURCE_READERS = {
    "Data": ("DATA", "data_param"),
    "ImageData": ("IMAGE_DATA", "image_data_param"),
    "WindowData": ("WINDOW_DATA", "window_data_param"),
    "HDF5Data": ("HDF5_DATA", "hdf5_data_param"),
    "AnnotatedData": ("", "data_param"),
    "VideoData": ("", "data_param"),
}
V1_TYPES = {v1_type: name for name, (v1_type, _) in SOURCE_READERS.items() if v1_type}
V1_TYPES.update(MEMORY_DATA="MemoryData", DUMMY_DATA="DummyData")
MENTIONS_DATA_LAYER = re.compile(r"type\W+\w*(Data|DATA)")


class Failure(Exception):
    """Its arguments are `rejected` or `unsupported`, and a message."""


def declared_shapes(layer: Any, layer_type: str, sample: Any) -> List[Dims]:
    """The tops that a source-reading layer would make from samples of this shape."""
    settings = getattr(layer, SOURCE_READERS[layer_type][1])
    needs_source = Failure("unsupported", f"only its real source can show what `{layer.name}` does")
    if layer_type == "HDF5Data":
        if layer.HasField("transform_param"):
            raise needs_source
        if not isinstance(sample, dict) or not set(layer.top) <= set(sample):
            raise Failure("unsupported", f"`{layer.name}` needs a sample shape for each top")
        return [[settings.batch_size, *sample[top]] for top in layer.top]
    transform = layer.transform_param
    # Only a V1 net has its crop moved out of the data block.
    side = (0 if isinstance(layer.type, str) else settings.crop_size) or transform.crop_size
    crop = [side or getattr(transform, name, 0) for name in ("crop_h", "crop_w")]
    channels, height, width = sample
    if layer_type == "ImageData":
        if bool(settings.new_height) != bool(settings.new_width):
            raise needs_source
        channels = 3 if settings.is_color else 1
        height, width = settings.new_height or height, settings.new_width or width
    height, width = resized(layer, settings.batch_size, height, width)
    fits = 0 < height >= crop[0] and 0 < width >= crop[1]
    if layer_type == "WindowData":
        fits = side > 0 and len(transform.mean_value) in (0, 1, channels)
    # AnnotatedData's labels have a row for each box in the first record.
    tops_allowed = {"Data": (1, 2), "VideoData": (1, 2), "AnnotatedData": (1,)}.get(
        layer_type, (2,)
    )
    if not (fits and settings.batch_size and len(layer.top) in tops_allowed) or layer.bottom:
        raise needs_source
    data = [settings.batch_size, channels, crop[0] or height, crop[1] or width]
    return [data, [settings.batch_size]][: len(layer.top)]


def resized(layer: Any, batch_size: int, height: int, width: int) -> Tuple[int, int]:
    """A sample's size after the SSD fork's `resize_param`. A size of 0 stands for a refusal."""
    transform = layer.transform_param
    if not hasattr(transform, "resize_param") or not transform.HasField("resize_param"):
        return height, width
    resize = transform.resize_param
    if resize.resize_mode != resize.FIT_SMALL_SIZE or not (resize.height and resize.width):
        return resize.height, resize.width
    if layer.type == "AnnotatedData" and batch_size != 1:
        return 0, 0
    aspect = float32(width / height)
    if aspect < float32(resize.width / resize.height):
        return int(float32(resize.width / aspect)), resize.width
    return resize.height, int(float32(aspect * resize.height))


def float32(value: float) -> float:
    return float(struct.unpack("f", struct.pack("f", value))[0])


def is_refused_unopened(layer: Any, layer_type: str) -> bool:
    """Whether Caffe refuses the layer before it opens the source, so that it needs no stand-in."""
    if layer_type != "VideoData":
        return False
    video = layer.video_data_param
    return bool(video.video_type == video.VIDEO and not video.HasField("video_file"))


def stand_in_shapes(layer: Any, layer_type: str, job: Job) -> Optional[List[Dims]]:
    inputs = job.get("inputs", {})
    if layer_type.endswith("Data") and layer.top and all(top in inputs for top in layer.top):
        return [list(load(inputs[top]).shape) for top in layer.top]
    if is_refused_unopened(layer, layer_type):
        return None
    if layer_type in SOURCE_READERS and layer.name in job["data_shapes"]:
        return declared_shapes(layer, layer_type, job["data_shapes"][layer.name])
    return None


def with_stand_ins(job: Job, layer_types: List[str]) -> Tuple[str, Dict[str, str]]:
    """The net with fixed shapes in place of its data layers, and the types that they had."""
    from caffe.proto import caffe_pb2
    from google.protobuf import text_format

    text = job["prototxt"]
    if not MENTIONS_DATA_LAYER.search(text):
        return text, {}
    net = caffe_pb2.NetParameter()
    try:
        text_format.Parse(text, net)
    except text_format.ParseError:
        return text, {}  # Caffe's own parser gives the verdict
    v1_type = caffe_pb2.V1LayerParameter.LayerType
    replaced = {}
    for layer in [*net.layer, *net.layers]:
        is_v1 = not isinstance(layer.type, str)
        layer_type = V1_TYPES.get(v1_type.Name(layer.type), "") if is_v1 else layer.type
        # A stand-in must not hide that this Caffe lacks the type.
        shapes = stand_in_shapes(layer, layer_type, job) if layer_type in layer_types else None
        if shapes is None:
            continue
        replaced[layer.name] = layer_type
        # V1 has no Input layer, and a constant DummyData keeps what is written to its tops.
        layer.type = v1_type.Value("DUMMY_DATA") if is_v1 else "Input"
        block = "dummy_data_param" if is_v1 else "input_param"
        layer.ClearField(block)
        for shape in shapes:
            getattr(layer, block).shape.add().dim.extend(shape)
    return (text_format.MessageToString(net) if replaced else text), replaced


def load(index: int) -> Any:
    import numpy

    return numpy.load(f"in{index}.npy", mmap_mode="r")


def describe(net: Any, replaced: Dict[str, str]) -> List[Dict[str, Any]]:
    blob_names = list(net._blob_names)
    return [
        {
            "name": name,
            "type": replaced.get(name, layer.type)
            if layer.type in ("Input", "DummyData")
            else layer.type,
            "bottoms": [blob_names[blob] for blob in net._bottom_ids(index)],
            "tops": [blob_names[blob] for blob in net._top_ids(index)],
            "param_shapes": [list(blob.shape) for blob in layer.blobs],
        }
        for index, (name, layer) in enumerate(zip(net._layer_names, net.layers))
    ]


def fill(blob: Any, array: Any) -> None:
    if blob.count:  # touching an empty blob's data aborts
        blob.data[...] = array


def feed(net: Any, job: Job) -> None:
    # As in a caffemodel, stored weights go to the first layer of their name.
    layers = dict(reversed(list(zip(net._layer_names, net.layers))))
    for name, indices in job["weights"].items():
        if name not in layers:
            continue
        arrays = [load(index) for index in indices]
        if [tuple(blob.shape) for blob in layers[name].blobs] != [a.shape for a in arrays]:
            raise Failure("rejected", f"the weights do not fit layer `{name}`")
        for blob, array in zip(layers[name].blobs, arrays):
            fill(blob, array)
    for name, index in job["inputs"].items():
        if name not in net.blobs:
            raise Failure("rejected", f"the net has no blob `{name}`")
        array = load(index)
        net.blobs[name].reshape(*array.shape)
        fill(net.blobs[name], array)


def forward(net: Any, job: Job) -> List[str]:
    import numpy

    feed(net, job)
    if len(net.layers):
        net._forward(0, len(net.layers) - 1)
    wanted = net.blobs if job["outputs"] is None else job["outputs"]
    names = [name for name in wanted if name in net.blobs and name != "(automatic)"]
    for index, name in enumerate(names):
        blob = net.blobs[name]
        array = blob.data if blob.count else numpy.empty(list(blob.shape) or [0], "float32")
        numpy.save(f"out{index}.npy", array)
    return names


def answer(caffe: Any) -> Dict[str, Any]:
    job = json.loads(Path("job.json").read_text())
    text, replaced = with_stand_ins(job, [*caffe.layer_type_list(), *V1_TYPES.values()])
    Path("net.prototxt").write_bytes(text.encode("utf-8", "surrogateescape"))
    phase = getattr(caffe, job["phase"])
    net = caffe.Net("net.prototxt", phase, level=job["level"], stages=job["stages"])
    if job["task"] == "describe":
        return {"answer": describe(net, replaced), "arrays": 0}
    names = forward(net, job)
    return {"answer": names, "arrays": len(names)}


def work(caffe: Any, folder: str) -> None:
    os.chdir(folder)
    log = os.open("log", os.O_WRONLY | os.O_CREAT)
    os.dup2(log, 1)
    os.dup2(log, 2)
    try:
        reply = answer(caffe)
    except Failure as failure:
        reply = {"failure": failure.args[0], "message": failure.args[1]}
    except Exception as error:  # noqa: BLE001 - the adapter raises it again
        reply = {"failure": "error", "message": f"{type(error).__name__}: {error}"}
    Path("reply.json").write_text(json.dumps(reply))


def main() -> None:
    # Whatever Caffe prints must stay out of the replies.
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        import caffe
    except ImportError as error:
        replies.write(json.dumps({"protocol": 1, "error": str(error)}) + "\n")
        return
    greeting = {"version": caffe.__version__, "layer_types": list(caffe.layer_type_list())}
    replies.write(json.dumps(dict(greeting, protocol=1)) + "\n")
    for job in map(json.loads, sys.stdin):
        child = os.fork()
        if child == 0:
            status = 1
            try:
                work(caffe, job["folder"])
                status = 0
            finally:
                os._exit(status)
        ended = os.waitpid(child, 0)[1]
        signal = os.WTERMSIG(ended) if os.WIFSIGNALED(ended) else 0
        reply = {"id": job["id"], "signal": signal, "status": os.WEXITSTATUS(ended)}
        replies.write(json.dumps(reply) + "\n")


if __name__ == "__main__":
    main()
