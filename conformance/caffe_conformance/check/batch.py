"""Checking several files and folders at once."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from caffe_conformance.check import Check, check_text, require_options_used
from caffe_conformance.check.folders import Target, targets_in
from caffe_conformance.formats.prototxt import is_caffemodel, read_prototxt
from caffe_conformance.spec.options import NetOptions

# For a file and its weights, the options of each check that is wanted.
Variants = Callable[[Path, Path | None], Sequence[NetOptions]]


def check_files(
    paths: Sequence[Path],
    variants: Variants,
    weights: Path | None = None,
    test_samples: Sequence[int] = (),
) -> list[list[Check]]:
    """For each file, a check under each of its variants. A folder stands for the models in it."""
    targets = []
    for path in paths:
        if not path.is_dir():
            targets.append(Target(path, weights))
        elif weights is None:
            targets += targets_in(path, partial(_fills, variants))
        else:
            targets += [Target(found.path, weights) for found in targets_in(path, None)]
    checks, options = [], []
    for target in targets:
        text = None if is_caffemodel(target.path) else read_prototxt(target.path)
        options = list(variants(target.path, target.weights))
        row = (check_text(target.path, text, one, target.weights, test_samples) for one in options)
        checks.append([replace(check, rival_weights=target.rivals) for check in row])
    require_options_used([check for row in checks for check in row], options[0], test_samples)
    return checks


def _fills(variants: Variants, net: Path, weights: Path) -> bool:
    """Whether the weights fit, and leave no layer of the net unfilled."""
    check = check_text(net, read_prototxt(net), variants(net, weights)[0], weights)
    learning = sum(bool(layer.param_shapes) for layer in check.net.layers)
    return bool(learning) and (check.filled_layers or 0) >= learning
