"""`export FOLDER` and `export_folder`: every model in a folder, with the same keywords."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from caffe_conformance.api.calls import File, take
from caffe_conformance.api.exporting import export_request, run_export
from caffe_conformance.api.files import ModelFiles
from caffe_conformance.api.screen import Screen
from caffe_conformance.api.settings import NetSettings
from caffe_conformance.check.folders import Target, fills_every_layer, targets_in
from caffe_conformance.check.solver import is_solver
from caffe_conformance.export.exporter import require_extras
from caffe_conformance.export.folder import FolderOutcome, FolderRow
from caffe_conformance.files.prototxt import is_caffemodel, read_prototxt
from caffe_conformance.inference.engine.inputs import is_source
from caffe_conformance.spec.contract import Rejected, Unavailable, Unsupported
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.progress import step
from caffe_conformance.spec.text import listed

_NET_SUFFIX = re.compile(r"\.(prototxt(\.txt)?|pt)$", re.IGNORECASE)
_FAULTS_OF_ONE_MODEL = (InputError, Rejected, Unsupported, Unavailable, OSError, MemoryError)


def run_folder_export(
    folder: File,
    screen: Screen,
    output: File,
    on_row: Callable[[FolderRow], object] = lambda _: None,
    /,
    **keywords: Any,
) -> list[FolderRow]:
    """Raises only for what is wrong with the whole job, and then before anything is written."""
    source, destination, settings = Path(folder), Path(output), take(NetSettings, keywords)
    require_extras(export_request(dict(keywords))[1].runtimes)
    _ = settings.state  # raises for a bad phase or level
    if settings.params is not None:
        raise InputError(f"{option('--params')} is for one net, and not for a folder", path=source)
    if not source.is_dir():
        raise InputError("is not a folder", path=source)
    if destination.suffix.lower() == ".onnx" or (destination.exists() and not destination.is_dir()):
        message = f"the models of a folder go to a folder, and {option('-o')} names a file"
        raise InputError(message, path=destination)
    found = targets_in(source, partial(_fills, settings))
    targets = [each for each in found if not _is_solver(each.path)]
    if not targets:
        raise InputError("holds only solvers", path=source)
    spare = _training_nets(targets, settings)
    files = {
        each: destination / f"{_NET_SUFFIX.sub('', str(each.path.relative_to(source)))}.onnx"
        for each in targets
    }
    # Some file systems do not tell the cases apart.
    uses = Counter(str(file).casefold() for each, file in files.items() if each not in spare)
    rows = []
    with step("folder", len(targets), "models") as advance:
        for target, file in files.items():
            row = _left_out(target, spare, is_unique=uses[str(file).casefold()] == 1)
            rows.append(row or _exported(target, file, settings, screen, keywords))
            on_row(rows[-1])
            advance(1)
    return rows


def _exported(
    target: Target, file: Path, settings: NetSettings, screen: Screen, keywords: dict[str, Any]
) -> FolderRow:
    try:
        export = run_export(
            ModelFiles(target.path, target.weights, settings), screen, file, **keywords
        )
    except _FAULTS_OF_ONE_MODEL as error:
        reason = str(error).removeprefix(f"{target.path}: ") or "out of memory"
    except Exception as error:  # noqa: BLE001 (the other models still get their files)
        reason = f"internal error: {type(error).__name__}: {error}"
    else:
        return FolderRow.of(target.path, target.weights, export)
    return FolderRow(target.path, target.weights, FolderOutcome.REFUSED, reason)


def _left_out(target: Target, spare: Collection[Target], *, is_unique: bool) -> FolderRow | None:
    path, weights, rivals = target
    if target in spare:
        reason = "it reads a data set, and a deploy net beside it has the same weights"
        return FolderRow(path, weights, FolderOutcome.SKIPPED, reason)
    if is_caffemodel(path):
        reason = "no net beside it goes with these weights"
        return FolderRow(None, path, FolderOutcome.REFUSED, reason)
    if rivals:
        names = listed([f"`{each.name}`" for each in rivals])
        reason = f"{names} suit it equally well (export it alone, with {option('--weights')})"
        return FolderRow(path, None, FolderOutcome.REFUSED, reason)
    if not is_unique:
        reason = "another net's file has the same name"
        return FolderRow(path, weights, FolderOutcome.REFUSED, reason)
    return None


def _training_nets(targets: Sequence[Target], settings: NetSettings) -> set[Target]:
    """Those whose model a deploy net already stands for."""
    uses = Counter((each.weights, each.rivals) for each in targets if each.weights or each.rivals)
    reads_data = {each: _reads_data(each.path, settings) for each in targets if uses[each[1:]] > 1}
    deployed = {each[1:] for each, reads in reads_data.items() if reads is False}
    return {each for each, reads in reads_data.items() if reads and each[1:] in deployed}


def _reads_data(net: Path, settings: NetSettings) -> bool | None:
    """None for a net that cannot be read. A net with no input at all has its data in TRAIN."""
    try:
        layers = ModelFiles(net, None, settings).net.net.layers
    except _FAULTS_OF_ONE_MODEL:
        return None
    return all(each.known_kind.is_data for each in filter(is_source, layers))


def _is_solver(path: Path) -> bool:
    return not is_caffemodel(path) and is_solver(read_prototxt(path))


def _fills(settings: NetSettings, net: Path, weights: Path) -> bool:
    try:
        return fills_every_layer(net, weights, settings.chosen_for(net, weights)[0])
    except InputError:  # the file's own row will say so
        return False
