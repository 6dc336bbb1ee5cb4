"""Opening saved scores and labels. The content tells the format, not the suffix."""

import io
import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.lib.format import MAGIC_PREFIX

from caffe_conformance.files.access import os_errors_as_input_errors
from caffe_conformance.files.data import hdf5
from caffe_conformance.files.data.arrays import Spool, npy_from, read_member
from caffe_conformance.files.data.databases import backend_of
from caffe_conformance.files.data.datums import datum_values, datums
from caffe_conformance.files.data.images import images_in
from caffe_conformance.files.data.samples import is_present
from caffe_conformance.files.file_kind import HDF5_SIGNATURE
from caffe_conformance.scoring.predictions.joins import Keyed, joined
from caffe_conformance.scoring.predictions.masks import read_masks
from caffe_conformance.scoring.predictions.tables import Table, read_table
from caffe_conformance.spec.contract import Array
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import shape_text, suggest

_ZIP = b"PK\x03\x04"
# What an array is taken for when none is named. Beside other blobs, `data` is a net's input.
_NAMES = {"scores": ("scores", "logits", "prob"), "labels": ("labels", "label")}
_LONGEST_LABEL_LINE, _LONGEST_SCORE_LINE = 2**16, 2**22
# By the first bytes of a file: its format, and Python that reads the array `x` from `{file}`.
_CONVERTIBLE = (
    (
        rb"PK\x03\x04.{26}[^/]{0,255}/data\.pkl|\x80\x02\x8a\x0al\xfc",
        "a PyTorch file",
        "import torch; x = torch.load({file}, 'cpu', weights_only=True).detach().float()",
    ),
    (rb"MATLAB 7\.3", "a MATLAB 7.3 file", "import h5py; x = h5py.File({file})[{name}][:].T"),
    (rb"MATLAB ", "a MATLAB file", "import scipy.io; x = scipy.io.loadmat({file})[{name}]"),
    (
        rb".{4}\x00{4}\{",
        "a safetensors file",
        "import safetensors.numpy; x = safetensors.numpy.load_file({file})[{name}]",
    ),
)


@dataclass(frozen=True, eq=False)
class Saved:
    path: Path
    array: Array
    warnings: tuple[tuple[str, str], ...] = ()  # each a code and a message
    plain_order: tuple[int, ...] = ()  # of masks: their indices under a plain sort of the names
    table: Table | None = None
    joined_on: str | None = None  # the column of the scores by which labels were put in order

    def files(self) -> list[Path]:
        return list(self.path.iterdir()) if self.path.is_dir() else [self.path]

    def line_of(self, position: int) -> int | None:
        return int(self.table.lines[position]) if self.table else None


def open_predictions(scores: str, labels: str | None) -> tuple[Saved, Saved]:
    """Without `labels`, one file holds both. The labels come in the order of the scores."""
    first = open_saved(scores, "scores")
    second = open_saved(labels or str(first.path), "labels", shared=labels is None)
    if first.path == second.path:
        return first, second
    if not _fit(first, second):
        pairs = ((first, _without_header(second)), (_without_header(first), second))
        first, second = next((pair for pair in pairs if _fit(*pair)), (first, second))
    join = joined(_keyed(first), _keyed(second))
    if join is None or second.table is None:
        return first, second
    table = second.table._replace(lines=second.table.lines[join.rows])
    return first, replace(second, array=second.array[join.rows], table=table, joined_on=join.name)


def open_saved(argument: str, role: str, *, shared: bool = False) -> Saved:
    """`argument` is a path or `FILE:NAME`. `shared` says that the file holds the scores too."""
    path, name = Path(argument), None
    if not is_present(path) and (match := re.fullmatch(r"(.+?\.\w+):(.+)", argument)):
        path, name = Path(match[1]), match[2]
    with os_errors_as_input_errors("read", path):
        if shared and not path.is_file():
            raise _no_labels(path)
        if path.is_dir():
            return _from_folder(path, role)
        with path.open("rb") as file:
            return _from_file(file, path, name, role, shared=shared)


def _from_file(
    file: io.BufferedReader, path: Path, name: str | None, role: str, *, shared: bool
) -> Saved:
    def choose(names: list[str]) -> str:
        if shared and len(names) == 1:
            raise _no_labels(path)
        return _choose(names, path, name, role)

    start = file.peek(512)
    _refuse_other_formats(start, path, role)
    if start.startswith(MAGIC_PREFIX):
        if shared:
            raise _no_labels(path)
        return Saved(path, npy_from(file, path))
    if start.startswith(_ZIP):
        return Saved(path, read_member(path, choose))
    if start.startswith(HDF5_SIGNATURE):
        return Saved(path, hdf5.read_array(path, choose))
    longest = _LONGEST_SCORE_LINE if role == "scores" or shared else _LONGEST_LABEL_LINE
    with io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace") as text:
        table = read_table(text, path, role, longest, needs_heading=shared)
    return Saved(path, table.values, table=table)


def _no_labels(path: Path) -> InputError:
    return InputError("holds no labels beside the scores", path=path, hint="give LABELS as well")


def _fit(scores: Saved, labels: Saved) -> bool:
    return any(size * labels.array.size == scores.array.size for size in scores.array.shape[1:])


def _without_header(saved: Saved) -> Saved:
    if not (saved.table and saved.table.may_have_header):
        return saved
    keys = tuple(each._replace(cells=each.cells[1:]) for each in saved.table.keys)
    table = saved.table._replace(lines=saved.table.lines[1:], keys=keys)
    return replace(saved, array=saved.array[1:], table=table)


def _keyed(saved: Saved) -> Keyed:
    return Keyed(saved.path, saved.table.keys if saved.table else (), saved.line_of)


def _refuse_other_formats(start: bytes, path: Path, role: str) -> None:
    if not start:
        raise InputError("the file is empty", path=path)
    # The name goes into a shell command, so an unusual name is left for the user to write.
    file = path.as_posix() if re.fullmatch(r"[\w ./:+-]+", path.as_posix()) else "FILE"
    for pattern, kind, reading in _CONVERTIBLE:
        if re.match(pattern, start, re.DOTALL):
            code = reading.format(file=f"'{file}'", name=f"'{role}'")
            hint = f"""convert it: python -c "{code}; import numpy; numpy.save('{role}.npy', x)\""""
            raise InputError(f"is {kind}, which is not read", path=path, hint=hint)
    if re.match(rb"\x80[\x02-\x05]", start):
        message = "is a Python pickle, which is never loaded"
        raise InputError(message, path=path, hint=f"save the {role} with numpy.save")
    if start.startswith(b"\xd0\xcf\x11\xe0") or path.suffix.lower() in (".xlsx", ".ods"):
        raise InputError("is a spreadsheet", path=path, hint="save it as `CSV UTF-8`")


def _choose(names: list[str], path: Path, name: str | None, role: str) -> str:
    if not names:
        raise InputError("the archive holds no array", path=path)
    if name is not None:
        if name.lstrip("/") not in names:
            raise InputError(f"no array named `{name}`", path=path, hint=suggest(name, names))
        return name.lstrip("/")
    others = [each for each in names if each not in _NAMES["labels"]]
    usual = [each for each in _NAMES[role] if each in names]
    if len(names) == 1 or usual:
        return (usual or names)[0]
    if role == "scores" and len(others) == 1:
        return others[0]
    message = f"holds several arrays ({', '.join(names[:12])}), and none is named `{role}`"
    raise InputError(message, path=path, hint=f"name one: give {role.upper()} as {path}:NAME")


def _from_folder(path: Path, role: str) -> Saved:
    if backend_of(path):
        return Saved(path, _from_database(path, role))
    masks = [each for each in images_in(path) if each.suffix.lower() == ".png"]
    if role == "scores" or not masks:
        kinds = "an LMDB or a LevelDB" + ", and holds no PNG masks" * (role == "labels")
        raise InputError(f"the folder is not {kinds}", path=path)
    warnings: tuple[tuple[str, str], ...] = ()
    if moved := [own for own, other in zip(masks, sorted(masks), strict=True) if own != other]:
        message = (
            f"the masks are taken in numeric order, which puts {moved[0].name} earlier than a "
            "plain sort does; the scores must be in that order too"
        )
        warnings = (("mask-order", message),)
    plain_order = tuple(sorted(range(len(masks)), key=masks.__getitem__))
    return Saved(path, read_masks(masks), warnings=warnings, plain_order=plain_order)


def _from_database(path: Path, role: str) -> Array:
    """`extract_features` stores a blob as floats. A data set's records have a `label`."""
    spool = Spool()
    for datum, place in datums(path):
        if role == "labels" and datum.HasField("label"):
            values = np.array([datum.label])
        elif role == "scores" and datum.data and datum.HasField("label"):
            raise place.error("it holds an image, not scores", "`test` runs a net on a data set")
        else:
            values = datum_values(datum, place)[None]
        if not spool.accepts(values):
            own, first = shape_text(values.shape[1:]), shape_text(spool.shape[1:])
            raise place.error(f"it is {own}, and the first record is {first}")
        spool.append(values)
    found = spool.mapped()
    return found.reshape(found.shape[:2]) if found.shape[2:] == (1, 1) else found
