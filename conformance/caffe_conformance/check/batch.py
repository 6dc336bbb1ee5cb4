"""Checking several files and folders at once."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from caffe_conformance.check import Check, check_text, require_options_used
from caffe_conformance.check.folders import Target, fills_every_layer, targets_in
from caffe_conformance.check.solver import is_solver
from caffe_conformance.files.prototxt import is_caffemodel, parse_net, read_prototxt
from caffe_conformance.net.filtering import state_of
from caffe_conformance.spec.dialects import CAFFE_1_0
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.progress import in_steps

# For a file, its weights and any phase of its own, the options of each check that is wanted.
Variants = Callable[[Path, Path | None, str | None], Sequence[NetOptions]]


def check_files(
    paths: Sequence[Path],
    variants: Variants,
    weights: Path | None = None,
    test_samples: Sequence[int] = (),
    *,
    finds_phase: bool = False,
) -> list[list[Check]]:
    """For each file, a check under each of its variants. A folder stands for the models in it.

    With `finds_phase`, a net in a folder that has data only for training is checked in TRAIN.
    """
    if weights is None and (pair := _net_and_weights(paths)):
        paths, weights = pair[:1], pair[1]
    targets = []
    for path in paths:
        if not path.is_dir():
            targets.append(Target(path, weights))
        elif weights is None:
            targets += targets_in(path, partial(_fills, variants))
        else:
            targets += [Target(found.path, weights) for found in targets_in(path, None)]
    checks, options = [], []
    for target in in_steps("checking", targets, len(targets), "files"):
        text = None if is_caffemodel(target.path) else read_prototxt(target.path)
        in_folder = finds_phase and target.path not in paths
        phase = "TRAIN" if in_folder and text and _is_for_training(text) else None
        options = list(variants(target.path, target.weights, phase))
        row = (check_text(target.path, text, one, target.weights, test_samples) for one in options)
        checks.append([replace(check, rival_weights=target.rivals) for check in row])
    require_options_used([check for row in checks for check in row], options[0], test_samples)
    return checks


def _net_and_weights(paths: Sequence[Path]) -> list[Path]:
    """A net and a caffemodel that are named together are meant to fit, as in a folder."""
    if len(paths) != 2 or any(path.is_dir() for path in paths):
        return []
    net, weights = sorted(paths, key=is_caffemodel)
    return [net, weights] if is_caffemodel(weights) and not is_caffemodel(net) else []


def _is_for_training(text: str) -> bool:
    """Whether the net has layers that need no bottom in TRAIN, and none in TEST."""
    if "TRAIN" not in text or is_solver(text):
        return False
    source = parse_net(text, CAFFE_1_0)
    starts = [layer.message for layer in source.layers if not layer.message.bottom]
    in_train, in_test = (
        any(map(state_of(source, NetOptions(CAFFE_1_0, phase)).keeps, starts))
        for phase in ("TRAIN", "TEST")
    )
    return in_train and not in_test


def _fills(variants: Variants, net: Path, weights: Path) -> bool:
    return fills_every_layer(net, weights, variants(net, weights, None)[0])
