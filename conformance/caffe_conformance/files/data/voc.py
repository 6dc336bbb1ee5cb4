"""One picture's objects, from an XML file in Pascal VOC's form."""

import math
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from caffe_conformance.files.access import read_bytes
from caffe_conformance.spec.contract import Shape
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import MIB
from caffe_conformance.spec.text import shortened

# The classes of the Pascal VOC challenges, which SSD's models number from 1 in this order.
VOC_CLASSES = (
    *("aeroplane", "bicycle", "bird", "boat", "bottle", "bus", "car", "cat", "chair", "cow"),
    *("diningtable", "dog", "horse", "motorbike", "person", "pottedplant", "sheep", "sofa"),
    *("train", "tvmonitor"),
)
_MOST_BYTES = 4 * MIB
_MOST_QUOTED = 40
_MOST_PIXELS = 2**31
_CORNERS = ("xmin", "ymin", "xmax", "ymax")
_DIFFICULT = {"1": True, "true": True, "0": False, "false": False, "": False, "unspecified": False}


class VocObject(NamedTuple):
    name: str
    box: tuple[float, ...]  # xmin, ymin, xmax and ymax, in pixels
    is_difficult: bool


class Annotation(NamedTuple):
    size: Shape | None  # the height and width that the file states
    objects: list[VocObject]


class _Refused(Exception):
    """What is wrong with the file."""


class _WithoutDoctype(ElementTree.TreeBuilder):
    def doctype(self, *_: object) -> None:
        """Entities could make a small file unfold into a huge one."""
        raise _Refused("it has a DOCTYPE, which a VOC file does not; delete it")


def read_annotation(path: Path) -> Annotation:
    """The parts of an object, such as a person's head and hands, are no objects."""
    try:
        root = _parsed(path)
        if root.tag != "annotation":
            tag = shortened(root.tag, _MOST_QUOTED)
            raise _Refused(f"it starts with <{tag}>, where Pascal VOC has <annotation>")
        size = tuple(int(_number(root, f"size/{side}", 0)) for side in ("height", "width"))
        objects = [_object(each, n) for n, each in enumerate(root.iterfind("object"), 1)]
    except _Refused as refusal:
        raise InputError(str(refusal), path=path) from None
    # labelImg writes a size of 0 for a picture whose format is not what its name says.
    return Annotation(size if min(size) > 0 else None, objects)


def _parsed(path: Path) -> ElementTree.Element:
    data, parser = read_bytes(path, _MOST_BYTES), ElementTree.XMLParser(target=_WithoutDoctype())
    hint = "the file must be whole, in UTF-8, and with each & written as &amp;"
    try:
        return ElementTree.fromstring(data, parser)
    except ElementTree.ParseError as error:
        message = f"not well-formed XML: {ErrorString(error.code)}"
        raise InputError(message, path=path, line=error.position[0], hint=hint) from error
    except (ValueError, LookupError) as error:
        message = "its encoding cannot be read"
        raise InputError(message, path=path, hint="save and declare it as UTF-8") from error


def _object(element: ElementTree.Element, number: int) -> VocObject:
    try:
        if not (name := element.findtext("name", "").strip()):
            raise _Refused("it has no <name>")
        if len(element.findall("bndbox")) > 1:
            raise _Refused("it has several <bndbox>")
        box = tuple(_number(element, f"bndbox/{corner}") for corner in _CORNERS)
        if max(box) <= 1 and any(corner % 1 for corner in box):
            raise _Refused("its box seems to be in shares of the picture, and must be in pixels")
        # Some tools write the tag with a capital.
        flags = (each.text or "" for each in element if each.tag.lower() == "difficult")
        if (flag := next(flags, "").strip().lower()) not in _DIFFICULT:
            raise _Refused(f"<difficult> is `{shortened(flag, _MOST_QUOTED)}`, not 0 or 1")
    except _Refused as refusal:
        raise _Refused(f"object {number}: {refusal}") from None
    return VocObject(name, box, _DIFFICULT[flag])


def _number(element: ElementTree.Element, path: str, default: float | None = None) -> float:
    outer, inner = path.split("/")
    if not (text := element.findtext(path, "").strip()):
        if default is None:
            raise _Refused(f"it has no <{inner}> in a <{outer}>")
        return default
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not abs(value) < _MOST_PIXELS:
        raise _Refused(f"<{inner}> is `{shortened(text, _MOST_QUOTED)}`, not a number of pixels")
    return value
