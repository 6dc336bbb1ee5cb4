"""The options that say how a net is set up, shared by the commands that read one."""

import functools
import re
from collections.abc import Callable, Sequence
from typing import Any

import click

from caffe_conformance.cli.options import FILE, Command, stacked
from caffe_conformance.spec.contract import PHASES, DataShapes, Shape
from caffe_conformance.spec.dialects import AUTO, DIALECTS
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import INT_MAX

_SIZES = re.compile(r"[\[(]?\s*(\d{1,10}(?:(?:\s*[,xX]\s*|\s+)\d{1,10})*)?[\s,]*[\])]?", re.ASCII)

DIALECT_HELP = f"One of {', '.join(DIALECTS)}, with any extensions after `+`; or {AUTO}"


def parsed_by(parse: Callable[[Any], Any]) -> Callable[[click.Context, click.Parameter, Any], Any]:
    """An option's callback, which turns its text into the value of its keyword."""
    return lambda _context, _option, given: parse(given)


def _data_shapes(arguments: Sequence[str]) -> DataShapes:
    whole: dict[str, Shape] = {}
    by_top: dict[str, dict[str, Shape]] = {}
    for name, shape in _named_shapes("--data-shape", "data=3,224,224", arguments).items():
        layer, _, top = name.rpartition(":")
        if layer:
            by_top.setdefault(layer, {})[top] = shape
        else:
            whole[name] = shape
    if both := whole.keys() & by_top.keys():
        raise InputError(f"--data-shape gives `{min(both)}` both one shape and a shape by top")
    return {**whole, **by_top}


def _named_shapes(flag: str, example: str, arguments: Sequence[str]) -> dict[str, Shape]:
    shapes: dict[str, Shape] = {}
    for argument in arguments:
        name, _, sizes = (part.strip() for part in argument.rpartition("="))
        if not name or not (match := _SIZES.fullmatch(sizes)):
            hint = f"give a name and whole numbers, as in `{flag} {example}`"
            raise InputError(f"cannot read `{flag} {argument}`", hint=hint)
        shape = tuple(map(int, re.findall(r"\d+", match[1] or "")))
        if max(shape, default=0) > INT_MAX:
            raise InputError(f"`{flag} {argument}` has a size above Caffe's limit, {INT_MAX:,}")
        if shapes.setdefault(name, shape) != shape:
            raise InputError(f"{flag} gives `{name}` two different shapes")
    return shapes


_state_options = stacked(
    click.option(
        "--layers",
        multiple=True,
        type=FILE,
        metavar="FILE.py",
        help="A Python file that defines your own layer types. It is imported. Repeats.",
    ),
    click.option(
        "--phase",
        type=click.Choice(PHASES, case_sensitive=False),
        default="TEST",
        metavar="TEST|TRAIN",
        help="The phase to set the net up in.  [default: TEST]",
    ),
    click.option(
        "--stage",
        "stages",
        multiple=True,
        metavar="NAME",
        # `caffe test -stage a,b` is how Caffe's users give several.
        callback=parsed_by(lambda given: tuple(filter(None, ",".join(given).split(",")))),
        help="A stage. Repeats.",
    ),
    click.option(
        "--level",
        type=click.IntRange(-INT_MAX - 1, INT_MAX),
        default=0,
        metavar="N",
        help="The net's level.",
    ),
)
_data_shape_option = click.option(
    "--data-shape",
    "data_shapes",
    multiple=True,
    metavar="LAYER=C,H,W",
    callback=parsed_by(_data_shapes),
    help="The shape of one stored sample of a data layer; LAYER:TOP=... for HDF5Data.",
)
_input_shape_option = click.option(
    "--input-shape",
    "input_shapes",
    multiple=True,
    metavar="BLOB=N,C,H,W",
    callback=parsed_by(functools.partial(_named_shapes, "--input-shape", "data=1,3,224,224")),
    help="A whole shape to use for an input, in place of the declared one.",
)


def net_options(command: Command, *, with_data_shapes: bool = True) -> Command:
    """Adds --layers and the state and shape options, each named as its field of NetSettings."""
    command = _input_shape_option(command)
    return _state_options(_data_shape_option(command) if with_data_shapes else command)
