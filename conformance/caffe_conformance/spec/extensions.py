"""The layers that forks add to Caffe. An extension is named after a dialect: `ssd+yolo`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Extension:
    name: str
    summary: str
    repository: str = ""
    commit: str = ""
    # Types that other extensions define too, each with what it computes here.
    contested: tuple[tuple[str, str], ...] = ()
    derived: bool = False  # described from its source code, with no recording of a real build
    reads_raw_data: bool = False  # its caffemodels may keep their values in `raw_data`
    # It gives another Caffe's layer a new meaning, and has no type or field to be known by.
    is_silent: bool = False
    # The rest is set only for a user's own layers.
    path: Path | None = None
    schema: str = ""
    contents: Any = None

    @property
    def module(self) -> str:
        """The name of its schema file, and of its module in each package that has forks."""
        return self.name.replace("-", "_")

    def types_contested_with(self, other: "Extension") -> list[str]:
        return sorted(dict(self.contested).keys() & dict(other.contested).keys())


_NEAREST = ("Upsample", "nearest-neighbour upsampling")

EXTENSIONS = {
    extension.name: extension
    for extension in (
        Extension("ceil-mode", "the `ceil_mode` patch to Pooling", "BVLC/caffe", "b4259a1c"),
        Extension(
            "darknet-pooling",
            "darknet2caffe's Pooling",
            "ChenYingpeng/darknet2caffe",
            "f6d9ea33",
            derived=True,
            is_silent=True,
        ),
        Extension("deeplab", "the DeepLab and PSPNet forks", "hszhao/PSPNet", "798bdc90"),
        Extension(
            "faceboxes",
            "the FaceBoxes fork",
            "sfzhang15/FaceBoxes",
            "8ca1a615",
            derived=True,
            is_silent=True,
        ),
        Extension("fast-rcnn", "the Fast R-CNN fork", "rbgirshick/caffe-fast-rcnn", "0dcd397b"),
        Extension(
            "hed",
            "the HED and early FCN forks",
            "s9xie/hed",
            "912632b9",
            derived=True,
            is_silent=True,
        ),
        Extension("mobilenet", "the MobileNet-YOLO fork", "eric612/MobileNet-YOLO", "69b4441c"),
        Extension(
            "nvcaffe-bn",
            "NVCaffe's BatchNorm",
            "NVIDIA/caffe",
            "2d237177",
            derived=True,
            reads_raw_data=True,
        ),
        Extension(
            "pspnet",
            "the PSPNet fork",
            "hszhao/PSPNet",
            "798bdc90",
            (("BN", "normalisation by stored statistics"),),
        ),
        Extension(
            "pytorch2caffe",
            "the PytorchToCaffe converter",
            "xxradon/PytorchToCaffe",
            "7aa8422e",
            contested=(_NEAREST,),
            derived=True,
        ),
        Extension("rfcn", "the R-FCN fork", "intel/caffe", "44d53638"),
        Extension(
            "segnet",
            "the SegNet and ENet forks",
            "TimoSaemann/caffe-enet",
            "22d356c9",
            (
                ("Upsample", "unpooling by a mask"),
                ("BN", "a scale and shift, after the batch's own statistics if it learns"),
            ),
        ),
        Extension("senet", "the SENet release", "hujie-frank/SENet", "0262d43d"),
        Extension("shufflenet", "the ShuffleNet release", "farmingyard/ShuffleNet", "b9624442"),
        Extension("waifu2x", "the waifu2x-caffe fork", "lltcggie/caffe", "98f9aeaf", derived=True),
        Extension(
            "yolo",
            "the darknet2caffe converter",
            "ChenYingpeng/darknet2caffe",
            "f6d9ea33",
            (_NEAREST,),
        ),
    )
}
# Those that a type or a field which a dialect lacks can point to.
NAMED_BY_NETS = tuple(extension for extension in EXTENSIONS.values() if not extension.is_silent)
