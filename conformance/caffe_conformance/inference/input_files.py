"""A net's inputs, as named on the command line: arrays, archives, pictures and folders."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from caffe_conformance.files.data.arrays import read_archive, read_npy
from caffe_conformance.files.data.images import SUFFIXES, images_in
from caffe_conformance.files.data.samples import is_present
from caffe_conformance.inference.engine.inputs import blob_names
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.pictures import Preprocessing, picture_inputs, with_pictures
from caffe_conformance.spec.contract import Array, Blobs
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import counted, listed


@dataclass(frozen=True)
class InputFiles:
    """Each argument is `FILE` or `BLOB=FILE`. An .npz holds inputs by name."""

    arguments: tuple[str, ...] = ()
    preprocessing: Preprocessing | None = None  # None: no option about pictures was given

    @property
    def paths(self) -> list[Path]:
        """Every file that is read."""
        paths = [path for _, path in self._named()]
        pictures = [each for path in paths if _is_folder(path) for each in images_in(path)]
        mean = self.preprocessing and self.preprocessing.mean
        return [*paths, *pictures, *([mean] if isinstance(mean, Path) else [])]

    def read(self, model: LoadedNet) -> Blobs:
        """Empty if no file is given. The pictures of a folder make one batch."""
        arrays, pictures = self._gathered(model)
        return with_pictures(model, arrays, pictures, self.preprocessing or Preprocessing())

    def pictures(self, model: LoadedNet) -> Mapping[str, list[Path]]:
        """By blob. Several pictures for one blob are a batch, in the order given."""
        pictures: dict[str, list[Path]] = {}
        for name, path in self._named():
            if _holds_pictures(path):
                if not (found := images_in(path) if _is_folder(path) else [path]):
                    raise InputError("the folder holds no pictures", path=path)
                blob = name or _only(list(picture_inputs(model)), "picture input", path)
                pictures.setdefault(blob, []).extend(found)
        return pictures

    def read_each(self, model: LoadedNet) -> Iterator[Blobs]:
        """One set of inputs for each picture, so that a folder of any size fits in memory."""
        arrays, pictures = self._gathered(model)
        if len(set(map(len, pictures.values()))) > 1:
            raise InputError("--input gives the blobs different numbers of pictures")
        for paths in zip(*pictures.values(), strict=True):
            single = {name: [path] for name, path in zip(pictures, paths, strict=True)}
            yield with_pictures(model, arrays, single, self.preprocessing or Preprocessing())

    def _gathered(self, model: LoadedNet) -> tuple[Blobs, Mapping[str, list[Path]]]:
        pictures, arrays = self.pictures(model), dict[str, Array]()
        for name, path in self._named():
            if not _holds_pictures(path):
                for blob, array in _arrays(model, name, path).items():
                    if blob in pictures or arrays.setdefault(blob, array) is not array:
                        raise InputError(f"--input gives `{blob}` twice")
        if self.preprocessing and not pictures:
            raise InputError(
                "--mean, --scale and --channel-order apply to pictures, and --input gives none",
                hint="an array goes into the net as it is",
            )
        return arrays, pictures

    def _named(self) -> Iterator[tuple[str | None, Path]]:
        for argument in self.arguments:
            name, _, file = argument.partition("=")
            # A file's own name may hold `=`.
            if file and not is_present(argument):
                yield name, Path(os.path.expanduser(file))  # noqa: PTH111 (Path raises for `~typo`)
            else:
                yield None, Path(argument)


def _is_folder(path: Path) -> bool:
    return is_present(path) and path.is_dir()


def _holds_pictures(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES or _is_folder(path)


def _arrays(model: LoadedNet, name: str | None, path: Path) -> Blobs:
    if name is None and path.suffix.lower() == ".npz":
        # Golden data holds inner blobs beside the inputs, and they must not cut the net short.
        if found := read_archive(path, model.inputs) or read_archive(path, blob_names(model.net)):
            return found
        raise InputError(f"has none of the net's inputs ({', '.join(model.inputs)})", path=path)
    blob = name or _only(list(model.inputs), "input", path)
    try:
        return {blob: read_npy(path)}
    except InputError as error:
        if path.suffix.lower() in (".npy", ".npz") or not is_present(path):
            raise
        hint = f"a picture's name ends in {listed(sorted(SUFFIXES), 'or')}"
        raise InputError(error.message, path=path, hint=hint) from error


def _only(names: list[str], noun: str, path: Path) -> str:
    if len(names) != 1:
        hint = f"write --input BLOB={path}"
        raise InputError(f"the net has {counted(len(names), noun)}", path=path, hint=hint)
    return names[0]
