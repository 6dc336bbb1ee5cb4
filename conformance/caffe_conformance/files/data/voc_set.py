"""A detector's test set: pictures, each with its objects in a Pascal VOC XML file."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from caffe_conformance.files.access import read_text, visible_entries
from caffe_conformance.files.data.images import SUFFIXES, every_image_in, images_in, read_image
from caffe_conformance.files.data.samples import Place, Sample, is_present
from caffe_conformance.files.data.voc import Annotation, read_annotation
from caffe_conformance.spec.contract import Array, Shape
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import MIB
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import counted, shortened

_PICTURE_FOLDERS, _XML_FOLDERS = ("jpegimages", "images"), ("annotations",)
_TRAINING_LISTS = ("ImageSets/Main/train.txt", "ImageSets/Main/trainval.txt")
_LONGEST_LIST = 64 * MIB
_MOST_QUOTED = 120
# Paths may have spaces, so a line is cut where the picture's name ends.
_AFTER_PICTURE = re.compile(rf"(?i)(?:{'|'.join(f'(?<=[.]{x[1:]})' for x in SUFFIXES)})\s+")
# How far the two sides' factors may differ, for a picture that was resized after it was labelled.
_ASPECT_TOLERANCE = 0.02


class PictureFiles(NamedTuple):
    """The paths are text, which takes a fraction of the memory."""

    picture: str
    xml: str | None


@dataclass(eq=False)
class VocFiles:
    pairs: Sequence[PictureFiles]
    doubts: dict[str, str] = field(default_factory=dict)  # by a warning's code

    def class_names(self) -> dict[str, Path]:
        """Each with the first file that has it. Reads every file, so no long run fails late."""
        names, empty, first_empty = dict[str, Path](), Counter[bool](), None
        for path in (Path(pair.xml) for pair in self.pairs if pair.xml):
            annotation = read_annotation(path)
            height, width = annotation.size or (np.inf, np.inf)
            for name, (left, top, right, bottom), _ in annotation.objects:
                names.setdefault(name, path)
                is_empty = min(right, width) <= max(left, 0) or min(bottom, height) <= max(top, 0)
                empty[is_empty] += 1
                first_empty = first_empty or (path if is_empty else None)
        if first_empty:
            self.doubts["empty-box"] = (
                f"a box that is inverted or covers none of its picture is left out, as in the SSD "
                f"fork: {empty[True]:,} of {empty.total():,}, the first in {first_empty}"
            )
        return names


@dataclass(frozen=True, eq=False)
class VocSet:
    pairs: Sequence[PictureFiles]
    labels: Mapping[str, int]  # for every name in the files
    colour: bool

    def count(self) -> int:
        return len(self.pairs)

    def samples(self) -> Iterator[Sample]:
        for picture, xml in self.pairs:
            path = Path(picture)
            image = read_image(path, colour=self.colour).transpose(2, 0, 1)
            annotation = read_annotation(Path(xml)) if xml else Annotation(None, [])
            _require_aspect(annotation, image.shape[1:], PictureFiles(picture, xml))
            objects = self._rows(annotation, annotation.size or image.shape[1:])
            yield Sample((image,), Place(path.parent, f"picture `{path.name}`"), objects)

    def _rows(self, annotation: Annotation, size: Shape) -> Array:
        """As in the fork, corners are divided by the stated size, and VOC's 1 is not subtracted."""
        rows = [
            (self.labels[name], instance, *box, is_difficult)
            for instance, (name, box, is_difficult) in enumerate(annotation.objects)
        ]
        objects = np.array(rows, np.float32).reshape(-1, 7)
        objects[:, 2:6] /= np.array(size[::-1] * 2, np.float32)
        return objects


def _require_aspect(annotation: Annotation, size: Shape, pair: PictureFiles) -> None:
    if not (annotation.size and annotation.objects):
        return
    (height, width), (real_height, real_width) = annotation.size, size
    # One pixel covers the rounding of a small picture's side.
    if abs(width * real_height / height - real_width) <= max(1, _ASPECT_TOLERANCE * real_width):
        return
    hint = "correct <size>; if the picture was stretched later, scale the boxes with it"
    if (width, height) == size:
        hint = "the picture is turned, perhaps by its EXIF data, or the file swaps the two sides"
    raise InputError(
        f"is for a picture {width:,} wide and {height:,} high, and {pair.picture} is "
        f"{real_width:,} wide and {real_height:,} high",
        path=pair.xml,
        hint=hint,
    )


def find_voc_files(source: Path, annotations: Path | None, root: Path | None) -> VocFiles:
    """`source` is a folder, or a list. `annotations` replaces the folder of the XML files."""
    if source.is_dir():
        return _of_folder(source, annotations)
    return VocFiles(list(_listed(source, annotations, root)))


def _of_folder(source: Path, annotations: Path | None) -> VocFiles:
    # A stray picture beside JPEGImages, such as a preview, is no part of the set.
    is_own = any(path.with_suffix(".xml").is_file() for path in images_in(source))
    folder = source if is_own else _subfolder(source, _PICTURE_FOLDERS) or source
    pictures = _by_stem(every_image_in(folder))
    if not pictures:
        hint = "give the folder of the pictures, or the one that holds JPEGImages and Annotations"
        raise InputError("the folder holds no pictures", path=folder, hint=hint)
    xml_folder, files = _xml_files(folder, annotations)
    found = VocFiles([PictureFiles(path, files.get(stem)) for stem, path in pictures.items()])
    bare = [pair.picture for pair in found.pairs if not pair.xml]
    if len(bare) == len(pictures):
        message = f"no picture in {folder} has an XML file of its name here"
        hint = f"a detector needs Pascal VOC's files; {option('--annotations')} names their folder"
        raise InputError(message, path=xml_folder, hint=hint)
    if bare:
        found.doubts["no-annotation"] = (
            f"a picture without an XML file counts as holding no object: "
            f"{len(bare):,} of {len(pictures):,}, the first {bare[0]}"
        )
    if unused := [path for stem, path in files.items() if stem not in pictures]:
        found.doubts["no-picture"] = (
            f"no picture was found for {counted(len(unused), 'XML file')}, the first {unused[0]}"
        )
    lists = (each / name for each in (source, source.absolute().parent) for name in _TRAINING_LISTS)
    if training := next(filter(is_present, lists), None):
        found.doubts["training-pictures"] = (
            f"every picture is used, perhaps those of {training.name} too; to choose, give a list "
            f"from {training.parent} as {option('--source')}"
        )
    return found


def _listed(source: Path, annotations: Path | None, root: Path | None) -> Iterator[PictureFiles]:
    """A line is a picture's name as in VOC's ImageSets, or `PICTURE XML` as in the fork's lists."""
    lines = [line.strip() for line in read_text(source, _LONGEST_LIST).splitlines()]
    if not any(lines):
        raise InputError("the list of pictures is empty", path=source)
    roots = [root] if root else [Path(), *source.absolute().parents]
    pictures = files = None
    for number, line in ((n, line) for n, line in enumerate(lines, 1) if line):
        place = Place(source, f"`{shortened(line, _MOST_QUOTED)}`", number)
        if line.lower().endswith(".xml") and len(names := _AFTER_PICTURE.split(line)) == 2:
            start = next((each for each in roots if is_present(each / names[0])), None)
            if start is None or not is_present(start / names[1]):
                hint = f"{option('--root-folder')} names the folder from which the paths start"
                raise place.error("the picture or the XML file does not exist", hint)
            yield PictureFiles(*(str(start / name) for name in names))
            continue
        if pictures is None or files is None:
            near = roots if root else roots[1:4]  # VOC's lists are in ImageSets/Main
            subfolders = filter(None, (_subfolder(each, _PICTURE_FOLDERS) for each in near))
            folder = next(subfolders, near[0])
            pictures, files = _by_stem(images_in(folder)), _xml_files(folder, annotations)[1]
        stem = line if line in pictures else Path(line).stem
        if stem not in pictures:
            hint = f"write one name a line; {option('--root-folder')} names another folder"
            raise place.error(f"there is no such picture in {folder}", hint)
        if stem not in files:
            hint = f"{option('--annotations')} names the folder of the XML files"
            raise place.error("the picture has no XML file of its name", hint)
        yield PictureFiles(pictures[stem], files[stem])


def _xml_files(pictures: Path, given: Path | None) -> tuple[Path, dict[str, str]]:
    """In the given folder, or else with the pictures, or in a folder `Annotations` near them."""

    def within(folder: Path) -> dict[str, str]:
        return _by_stem(sorted(p for p in visible_entries(folder) if p.suffix.lower() == ".xml"))

    if (files := within(given or pictures)) or given:
        return given or pictures, files
    near = (_subfolder(each, _XML_FOLDERS) for each in (pictures, pictures.absolute().parent))
    folder = next(filter(None, near), pictures)
    return folder, within(folder)


def _by_stem(paths: Sequence[Path]) -> dict[str, str]:
    found: dict[str, str] = {}
    for path in paths:
        if (other := found.setdefault(path.stem, str(path))) != str(path):
            hint = "pictures and XML files pair by their names, so rename or remove one"
            raise InputError(f"differs from {other} only by its suffix", path=path, hint=hint)
    return found


def _subfolder(folder: Path, names: Sequence[str]) -> Path | None:
    named = (path for path in visible_entries(folder) if path.name.lower() in names)
    found = {path.name.lower(): path for path in named if path.is_dir()}
    return next((found[name] for name in names if name in found), None)
