"""A classifier's test set: a folder of pictures for each class."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from caffe_conformance.files.access import os_errors_as_input_errors, visible_entries
from caffe_conformance.files.data.images import every_image_in, read_image
from caffe_conformance.files.data.samples import Place, Sample
from caffe_conformance.spec.errors import InputError

_LEFT_BY_ARCHIVERS = "__MACOSX"


@dataclass(frozen=True, eq=False)
class ClassFolders:
    pictures: Mapping[str, Sequence[str]]  # by the name of their class's folder
    labels: Mapping[str, int]
    colour: bool

    def count(self) -> int:
        return sum(map(len, self.pictures.values()))

    def samples(self) -> Iterator[Sample]:
        for name, pictures in self.pictures.items():
            for path in map(Path, pictures):
                image = read_image(path, colour=self.colour).transpose(2, 0, 1)
                place = Place(path.parent, f"picture `{path.name}`")
                yield Sample((image, self.labels[name]), place)


def pictures_by_class(root: Path) -> dict[str, list[str]]:
    """Sorted by the folders' names. A class's folder may hold further folders."""
    pictures = {folder.name: list(_pictures_under(folder)) for folder in _folders_in(root)}
    if not any(pictures.values()):
        hint = "a classifier needs a folder of pictures for each class, or a `path label` list"
        raise InputError("holds no folder with pictures", path=root, hint=hint)
    if loose := every_image_in(root):
        hint = "move it into the folder of its class, or out of the set"
        raise InputError("is in no class's folder", path=loose[0], hint=hint)
    return pictures


def _pictures_under(folder: Path) -> Iterator[str]:
    waiting = [folder]
    for each in waiting:
        yield from map(str, every_image_in(each))
        waiting += (inner for inner in _folders_in(each) if not inner.is_symlink())


def _folders_in(folder: Path) -> list[Path]:
    with os_errors_as_input_errors("read", folder):
        visible = (p for p in visible_entries(folder) if not p.name.startswith(_LEFT_BY_ARCHIVERS))
        return sorted((path for path in visible if path.is_dir()), key=lambda path: path.name)
