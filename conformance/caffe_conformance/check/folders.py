"""The models in a folder: each net, with its weights where it is clear which they are."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from caffe_conformance.check import check_text
from caffe_conformance.check.solver import is_solver
from caffe_conformance.files.access import os_errors_as_input_errors
from caffe_conformance.files.file_kind import detect_kind, looks_binary
from caffe_conformance.files.prototxt import is_caffemodel, read_prototxt
from caffe_conformance.files.prototxt.parser import top_level_names
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.progress import in_steps

# Words that say what a file is for, and not which model it belongs to.
_ROLE_WORDS = {"deploy", "train", "test", "val", "trainval", "net", "model", "weights", "final"}
_HEAD_BYTES = 4096
_ITERATION = re.compile(r"iter_?\d+")


class Target(NamedTuple):
    path: Path
    weights: Path | None = None
    rivals: tuple[Path, ...] = ()  # weight files that suit the net equally well


def targets_in(folder: Path, fills: Callable[[Path, Path], bool] | None) -> list[Target]:
    """The nets and solvers under a folder, then the weight files that suit no net.

    `fills` tells whether a weight file fills every layer of a net. None asks for no weight files.
    """
    targets: list[Target] = []
    for files in in_steps("finding models", _files_by_folder(folder), None, "folders"):
        stored = [path for path in files if _is_weights(path)]
        texts = {path: read_prototxt(path) for path in files if _is_prototxt(path)}
        # A label map is a prototxt too.
        texts = {p: text for p, text in texts.items() if next(top_level_names(text), "") != "item"}
        nets = [path for path, text in texts.items() if not is_solver(text)]
        candidates = _candidates(nets, stored, fills) if fills else {}
        for path in texts:
            found = candidates.get(path, ())
            targets.append(Target(path, found[0]) if len(found) == 1 else Target(path, None, found))
        taken = {path for paths in candidates.values() for path in paths}
        targets += [Target(path) for path in stored if fills and path not in taken]
    if not targets:
        hint = "a net is found by the name *.prototxt, and weights by *.caffemodel"
        raise InputError("holds no nets", path=folder, hint=hint)
    return targets


def fills_every_layer(net: Path, weights: Path, options: NetOptions) -> bool:
    """Whether the weights fit, and leave no layer of the net unfilled."""
    check = check_text(net, read_prototxt(net), options, weights)
    learning = sum(bool(layer.param_shapes) for layer in check.net.layers)
    return bool(learning) and (check.filled_layers or 0) >= learning


def _files_by_folder(folder: Path) -> Iterator[list[Path]]:
    """Hidden files and folders are skipped, and links to folders are not followed."""
    files = defaultdict(list)
    with os_errors_as_input_errors("read", folder):
        for path in sorted(folder.rglob("*")):
            is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
            if not is_hidden and path.is_file():
                files[path.parent].append(path)
    yield from files.values()


def _is_prototxt(path: Path) -> bool:
    if path.suffix == ".pt":  # Faster R-CNN's name for a prototxt, and PyTorch's for weights
        with os_errors_as_input_errors("read", path), path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        return not looks_binary(head) and not detect_kind(head)
    return path.name.lower().endswith((".prototxt", ".prototxt.txt"))


def _is_weights(path: Path) -> bool:
    return path.name.lower().endswith((".caffemodel", ".caffemodel.h5")) and is_caffemodel(path)


def _candidates(
    nets: Sequence[Path], stored: Sequence[Path], fills: Callable[[Path, Path], bool]
) -> dict[Path, tuple[Path, ...]]:
    """By the same name, by the same name but for role words, and last by the layers inside."""
    if len(nets) == len(stored) == 1:
        return {nets[0]: (stored[0],)}
    candidates = {
        net: tuple(path for path in stored if _stem(path) == _stem(net))
        or tuple(path for path in stored if _stem(path).rpartition(".")[0] == _stem(net))
        or tuple(path for path in stored if _words(net) and _words(path) == _words(net))
        for net in nets
    }
    named = {path for paths in candidates.values() for path in paths}
    others = [path for path in stored if path not in named]
    return {
        net: paths or tuple(path for path in others if fills(net, path))
        for net, paths in candidates.items()
    }


def _stem(path: Path) -> str:
    return re.split(r"\.(?:prototxt|caffemodel|pt$)", path.name.lower())[0]


def _words(path: Path) -> list[str]:
    words = re.findall(r"[^\W_]+", _ITERATION.sub("", _stem(path)))
    return [word for word in words if word not in _ROLE_WORDS]
