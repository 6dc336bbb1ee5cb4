"""The ImageData layer's source: a text file of `path label` lines."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from string import digits
from typing import NamedTuple

from caffe_conformance.files.access import os_errors_as_input_errors
from caffe_conformance.files.data.images import read_image, resized
from caffe_conformance.files.data.samples import Place, Sample, is_present
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import shortened

_LONGEST_LINE = 2**16
_MOST_QUOTED = 120
_BYTE_ORDER_MARK = "\ufeff"
# What C's atoi reads. Caffe takes anything else for the label 0.
_LABEL = re.compile(r"\s*([-+]?[0-9]{1,18})")


def _tidied(line: str) -> str:
    """The line as Caffe would want it, from one that an editor or a spreadsheet saved."""
    line = line.removeprefix(_BYTE_ORDER_MARK).strip()
    path = line.rstrip(digits)
    name = path.rstrip(" \t,;")
    return line if name == path else name.strip('"') + " " + line[len(path) :]


class ListedImage(NamedTuple):
    name: str
    label: int
    label_is_whole: bool  # the line ends in a whole number and nothing else
    line: str
    place: Place


@dataclass(frozen=True)
class ImageList:
    path: Path
    root_folder: str = ""  # Caffe puts this before each name, without adding a slash
    colour: bool = True
    new_size: tuple[int, int] | None = None
    read_by_caffe: bool = True  # a list for a deploy net need not suit the ImageData layer

    def count(self) -> int:
        return sum(1 for _ in self.entries())

    def samples(self) -> Iterator[Sample]:
        for entry in self.entries():
            file = self._file_of(entry)
            try:
                image = read_image(file, colour=self.colour, for_data_layer=True)
            except InputError as error:
                raise entry.place.error(error.message, error.hint) from error
            if self.new_size:
                image = resized(image, *self.new_size)
            yield Sample((image.transpose(2, 0, 1), entry.label), entry.place)

    def require_images(self, count: int) -> ListedImage | None:
        """Raise for a missing image before a long run. Returns the first doubtful label's entry."""
        doubtful = None
        for entry in islice(self.entries(), count):
            self._file_of(entry)
            doubtful = doubtful or (None if entry.label_is_whole else entry)
        return doubtful

    def entries(self) -> Iterator[ListedImage]:
        """Each line is cut at its last space. A line without a space is both name and label."""
        entry = None
        with os_errors_as_input_errors("read", self.path), self.path.open("rb") as file:
            for number, data in enumerate(iter(partial(file.readline, _LONGEST_LINE), b""), 1):
                if len(data) == _LONGEST_LINE or b"\0" in data:
                    message = "is not a UTF-8 list of `path label` lines"
                    raise InputError(message, path=self.path, line=number)
                line = data.removesuffix(b"\n").decode(errors="surrogateescape")
                if not self.read_by_caffe and not (line := _tidied(line)):
                    continue
                name, space, word = line.rpartition(" ")
                name, label = name if space else line, _LABEL.match(word)
                shown = shortened(name.removesuffix("\r"), _MOST_QUOTED)
                place = Place(self.path, f"image `{shown}`", number)
                is_whole = bool(space and _LABEL.fullmatch(word.rstrip()))
                entry = ListedImage(name, int(label[1]) if label else 0, is_whole, line, place)
                yield entry
        if entry is None:
            raise InputError("the list of images is empty", path=self.path)

    def _file_of(self, entry: ListedImage) -> Path:
        file = self.root_folder + entry.name
        if entry.name and is_present(file):
            return Path(file)
        if not entry.line.strip():
            message = "the line is blank, and Caffe would try to load an image with no name"
            raise InputError(message, path=self.path, line=entry.place.line, hint="delete the line")
        where = f" in `{self.root_folder}`" if self.root_folder else ""
        raise entry.place.error(f"there is no such file{where}", self._likely_cause(entry))

    def _likely_cause(self, entry: ListedImage) -> str:
        line = entry.line.removesuffix("\r")
        if line.startswith(_BYTE_ORDER_MARK):
            return "Caffe takes the byte-order mark for part of the name; save the list without it"
        if "\r" in line:
            return "Caffe does not end a line at a carriage return; save the list with Unix lines"
        if line != line.strip() or entry.name != entry.name.strip():
            return "Caffe cuts the line at its last space; delete the extra spaces"
        if re.search(r"[\t,;]\s*[-+]?[0-9]+$", line):
            return "Caffe needs one space, and nothing else, between the path and the label"
        if self.root_folder and is_present(Path(self.root_folder, entry.name)):
            return f"Caffe adds no separator after `root_folder`; end it with `{os.sep}`"
        if is_present(self.path.parent / entry.name):
            return f"the image is beside the list: pass {option('--root-folder', self.path.parent)}"
        if "\\" in entry.name and os.sep != "\\":
            return "the path has Windows's backslashes; write slashes"
        flag = option("--root-folder")
        return f"paths start from the working directory; {flag} names another folder"
