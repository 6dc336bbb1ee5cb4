"""Decoding, resizing and drawing on images with OpenCV, as Caffe does."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import ModuleType

import numpy as np

from caffe_conformance.files.access import (
    atomic_write,
    read_bytes,
    visible_entries,
)
from caffe_conformance.files.output_kinds import PICTURE
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.extras import import_extra
from caffe_conformance.spec.limits import GIB

SUFFIXES = frozenset(
    (
        ".bmp",
        ".jfif",
        ".jp2",
        ".jpe",
        ".jpeg",
        ".jpg",
        ".pgm",
        ".png",
        ".ppm",
        ".tif",
        ".tiff",
        ".webp",
    )
)
# Pictures in formats that are not read, because only some builds of OpenCV decode them, or none.
_OTHER_SUFFIXES = frozenset(
    (
        *(".apng", ".avif", ".gif", ".heic", ".heif", ".ico", ".j2k", ".jxl", ".psd", ".svg"),
        *(".dcm", ".dib", ".exr", ".hdr", ".pam", ".pbm", ".pcx", ".pfm", ".pnm", ".ras", ".tga"),
        *(".arw", ".cr2", ".cr3", ".dng", ".nef"),
    )
)
PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
CONVERT = "convert it to PNG or JPEG"
_JPEG_START, _JPEG_END = b"\xff\xd8", b"\xff\xd9"
# Frames, tables, the restart interval, comments, and the application segments but APP1.
_SEGMENTS_PASSED = frozenset((0xC0, 0xC2, 0xC4, 0xDB, 0xDD, 0xFE, 0xE0, *range(0xE2, 0xF0)))
_NOT_IN_FILES = {"GIF": rb"GIF8[79]a", "AVIF": rb".{4}ftypavi[fs]"}
_NOT_IN_RECORDS = {**_NOT_IN_FILES, "WebP": rb"RIFF.{4}WEBP"}
_BOX_COLOUR, _TEXT_COLOUR = (0, 255, 0), (0, 0, 0)


def _opencv() -> ModuleType:
    return import_extra("cv2", "reading images")


def decode_image(data: bytes, *, colour: bool | None) -> Array | None:
    """H x W x C in blue, green, red order, or None. With `colour` None, channels stay as stored."""
    cv2 = _opencv()
    flags = {True: cv2.IMREAD_COLOR, False: cv2.IMREAD_GRAYSCALE, None: cv2.IMREAD_UNCHANGED}
    is_turned = data.startswith(_JPEG_START) and _is_exif_found(data)
    unturned = 0 if is_turned else cv2.IMREAD_IGNORE_ORIENTATION
    try:
        image = cv2.imdecode(np.frombuffer(data, np.uint8), flags[colour] | unturned)
    except cv2.error:
        return None
    return None if image is None else np.atleast_3d(image)


def _is_exif_found(jpeg: bytes) -> bool:
    """The OpenCV of Caffe's day looks only at the first APP1 segment, which may be XMP instead.

    It gives up at a marker that it does not know. It heeds EXIF data in no other format.
    """
    at = len(_JPEG_START)
    while len(head := jpeg[at : at + 4]) == 4 and head[1] in _SEGMENTS_PASSED:
        at += 2 + int.from_bytes(head[2:])
    return head[1:2] == b"\xe1" and jpeg.startswith(b"Exif", at + 4)


def format_unknown_to_caffe(data: bytes, *, is_record: bool) -> str | None:
    """Why Caffe could not decode an image that today's OpenCV can, whatever the file's name."""
    for name, start in (_NOT_IN_RECORDS if is_record else _NOT_IN_FILES).items():
        if re.match(start, data, re.DOTALL):
            return f"is in the {name} format, on which Caffe aborts"
    return None


def image_bytes(path: Path) -> bytes:
    return read_bytes(path, GIB)


def read_image(path: Path, *, colour: bool, for_data_layer: bool = False) -> Array:
    data = image_bytes(path)
    if for_data_layer and (problem := format_unknown_to_caffe(data, is_record=False)):
        raise InputError(problem, path=path, hint=CONVERT)
    # libjpeg supplies the end of a file that lacks it. In a record, Caffe gets wrong rows instead.
    if data.startswith(_JPEG_START):
        data += _JPEG_END
    if (image := decode_image(data, colour=colour)) is None:
        raise InputError("is damaged, or is no image that OpenCV can decode", path=path)
    return image


def resized(image: Array, height: int, width: int, interpolation: str = "LINEAR") -> Array:
    """In 8 bits and without regard to the aspect ratio."""
    cv2 = _opencv()
    method = getattr(cv2, f"INTER_{interpolation}")
    return np.atleast_3d(cv2.resize(image, (width, height), interpolation=method))


def padded(image: Array, height: int, width: int, border: str, colour: Sequence[float]) -> Array:
    """Centred in this size. An odd pixel goes to the bottom or the right."""
    cv2, rows, columns = _opencv(), height - image.shape[0], width - image.shape[1]
    margins = rows // 2, rows - rows // 2, columns // 2, columns - columns // 2
    method = getattr(cv2, f"BORDER_{border}")
    return np.atleast_3d(cv2.copyMakeBorder(image, *margins, method, value=(*colour, 0)))


def as_jpeg(image: Array) -> bytes:
    """At OpenCV's default quality, which is 95."""
    return bytes(_opencv().imencode(".jpg", image)[1])


def images_in(folder: Path, suffixes: frozenset[str] = SUFFIXES) -> list[Path]:
    """A folder's images by name, with numbers in numeric order: 2.png comes before 10.png."""

    def key(path: Path) -> tuple[list[str | int], str]:
        parts = re.split(r"([0-9]+)", path.name)
        return [int(part) if at % 2 else part for at, part in enumerate(parts)], path.name

    return sorted((p for p in visible_entries(folder) if p.suffix.lower() in suffixes), key=key)


def every_image_in(folder: Path) -> list[Path]:
    """For a result that depends on each picture, so none may be passed over."""
    if unread := images_in(folder, _OTHER_SUFFIXES):
        message = "is a picture in a format that is not read, and the result would leave it out"
        raise InputError(message, path=unread[0], hint=f"{CONVERT}, or move it out of the folder")
    return images_in(folder)


def draw_boxes(picture: Path, boxes: Iterable[tuple[str, Iterable[int]]], output: Path) -> None:
    """Each box is a caption, and its left, top, right and bottom in pixels."""
    cv2, image = _opencv(), read_image(picture, colour=True)
    thickness = max(1, min(image.shape[:2]) // 300)
    font = (cv2.FONT_HERSHEY_SIMPLEX, 0.45 * thickness)
    for caption, (left, top, right, bottom) in boxes:
        cv2.rectangle(image, (left, top), (right, bottom), _BOX_COLOUR, thickness + 1)
        (width, height), below = cv2.getTextSize(caption, *font, thickness)
        base = max(top, height + below)
        cv2.rectangle(image, (left, base - height - below), (left + width, base), _BOX_COLOUR, -1)
        cv2.putText(image, caption, (left, base - below), *font, _TEXT_COLOUR, thickness)
    try:
        _, encoded = cv2.imencode(output.suffix, image)
    except cv2.error as error:
        message = "OpenCV writes no image with this suffix"
        raise InputError(message, path=output, hint="end the name in .png or .jpg") from error
    with atomic_write(output, PICTURE) as file:
        file.write(encoded.tobytes())
