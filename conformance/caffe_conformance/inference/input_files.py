"""A net's inputs, as a user gives them: arrays, archives, pictures and folders."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import isfinite
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from caffe_conformance.files.data.arrays import read_archive, read_npy
from caffe_conformance.files.data.images import SUFFIXES, every_image_in, images_in
from caffe_conformance.files.data.samples import is_present
from caffe_conformance.inference.engine.inputs import as_blobs, blob_names
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.pictures import Preprocessing, picture_inputs, with_pictures
from caffe_conformance.spec.contract import Array, Blobs
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import counted, listed


@dataclass(frozen=True, eq=False, kw_only=True)
class InputFiles:
    """The keywords that give a net its inputs. An .npz holds inputs by name."""

    # Arrays or paths by blob, or paths as on the command line: `FILE` or `BLOB=FILE`.
    inputs: Any = None
    mean: Any = None  # values in the net's channel order, a C x H x W image, or a file of either
    scale: float | None = None
    channel_order: str | None = None

    @property
    def is_given(self) -> bool:
        is_collection = isinstance(self.inputs, Mapping | list | tuple)
        return bool(self.inputs) if is_collection else self.inputs is not None

    def for_pixels(self, model: LoadedNet) -> "InputFiles":
        """Where a file takes the steps itself, they need no picture to apply to."""
        return self if self.pictures(model) else InputFiles(inputs=self.inputs)

    @property
    def paths(self) -> list[Path]:
        """Every file that is read."""
        paths = [path for _, path in self._named()]
        pictures = [each for path in paths if _is_folder(path) for each in images_in(path)]
        mean = self.steps.mean
        return [*paths, *pictures, *([mean] if isinstance(mean, Path) else [])]

    def read(self, model: LoadedNet) -> Blobs:
        """Empty if no file is given. The pictures of a folder make one batch."""
        arrays, pictures = self._gathered(model)
        return with_pictures(model, arrays, pictures, self.steps) if pictures else arrays

    def pictures(self, model: LoadedNet) -> Mapping[str, list[Path]]:
        """By blob. Several pictures for one blob are a batch, in the order given."""
        pictures: dict[str, list[Path]] = {}
        for name, path in self._named():
            if _holds_pictures(path):
                if not (found := every_image_in(path) if _is_folder(path) else [path]):
                    raise InputError("the folder holds no pictures", path=path)
                blob = name or _only(list(picture_inputs(model)), "picture input", path)
                pictures.setdefault(blob, []).extend(found)
        return pictures

    def read_each(self, model: LoadedNet) -> Iterator[Blobs]:
        """One set of inputs for each picture, so that a folder of any size fits in memory."""
        arrays, pictures = self._gathered(model)
        if len(set(map(len, pictures.values()))) > 1:
            raise InputError(f"{option('--input')} gives the blobs different numbers of pictures")
        for paths in zip(*pictures.values(), strict=True):
            single = {name: [path] for name, path in zip(pictures, paths, strict=True)}
            yield with_pictures(model, arrays, single, self.steps)

    def _gathered(self, model: LoadedNet) -> tuple[Blobs, Mapping[str, list[Path]]]:
        named = self.inputs.items() if isinstance(self.inputs, Mapping) else ()
        arrays = dict(as_blobs({name: each for name, each in named if not _paths_in(each)}))
        pictures = self.pictures(model)
        for name, path in self._named():
            if not _holds_pictures(path):
                for blob, array in _arrays(model, name, path).items():
                    if blob in pictures or arrays.setdefault(blob, array) is not array:
                        raise InputError(f"{option('--input')} gives `{blob}` twice")
        if not pictures and any(x is not None for x in (self.mean, self.scale, self.channel_order)):
            flags = listed([option("--mean"), option("--scale"), option("--channel-order")])
            raise InputError(
                f"{flags} apply to pictures, and {option('--input')} gives none",
                hint="an array goes into the net as it is",
            )
        return arrays, pictures

    def _named(self) -> Iterator[tuple[str | None, Path]]:
        if isinstance(self.inputs, Mapping):
            for blob, given in self.inputs.items():
                yield from ((blob, Path(path)) for path in _paths_in(given))
            return
        is_empty = self.inputs is None or (isinstance(self.inputs, tuple) and not self.inputs)
        if not (is_empty or _paths_in(self.inputs)):
            raise InputError("`inputs` must be a mapping by name, as in {'data': ...}, or paths")
        for argument in _paths_in(self.inputs):
            name, _, file = argument.partition("=")
            # A file's own name may hold `=`.
            if file and not is_present(argument):
                yield name, Path(os.path.expanduser(file))  # noqa: PTH111 (Path raises for `~typo`)
            else:
                yield None, Path(argument)

    @cached_property
    def steps(self) -> Preprocessing:
        order = str(self.channel_order or "bgr").lower()
        if order not in ("bgr", "rgb"):
            raise InputError(f"{option('--channel-order')} must be bgr or rgb, not `{order}`")
        if self.scale is not None and not (isinstance(self.scale, Real) and isfinite(self.scale)):
            raise InputError(f"{option('--scale')} must be one number, such as 1/255")
        return Preprocessing(_mean(self.mean), self.scale, rgb=order == "rgb")


def _paths_in(given: Any) -> list[str]:
    """Empty for anything but a path, or a list of paths."""
    items = given if isinstance(given, list | tuple) else [given]
    are_paths = all(isinstance(each, str | PathLike) for each in items)
    return list(map(os.fspath, items)) if are_paths else []


def _mean(given: Any) -> tuple[float, ...] | Array | Path | None:
    if given is None or isinstance(given, str | PathLike):
        return None if given is None else Path(given)
    values = np.asarray(given)
    if values.dtype.kind not in "fiu" or not values.size or not np.isfinite(values).all():
        raise InputError(f"{option('--mean')} must be numbers such as 104, 117, 123, or a file")
    if values.ndim > 1 and values.size > 3:
        return values
    mean = tuple(values.ravel().tolist())
    if all(0 < value < 1 for value in mean):
        meant = option("--mean", tuple(f"{255 * value:g}" for value in mean))
        raise InputError(
            f"{option('--mean')} is subtracted before {option('--scale')}, from values of 0 to 255",
            hint=f"for a mean that is meant for 0 to 1, write {meant}",
        )
    return mean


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
        hint = f"write {option('--input', {'BLOB': path})}"
        raise InputError(f"the net has {counted(len(names), noun)}", path=path, hint=hint)
    return names[0]
