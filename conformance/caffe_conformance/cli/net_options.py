"""The options that say how a net is set up, shared by the commands that read one."""

import functools
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from caffe_conformance.check.auto import choose_dialect
from caffe_conformance.cli.options import FILE, Command, stacked
from caffe_conformance.cli.output import print_notice
from caffe_conformance.files.overwriting import note_inputs
from caffe_conformance.spec.contract import PHASES, DataShapes, Shape
from caffe_conformance.spec.dialects import AUTO, DEFAULT_DIALECT, DIALECTS, dialect_named
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import INT_MAX
from caffe_conformance.spec.options import NetOptions

_SIZES = re.compile(r"[\[(]?\s*(\d{1,10}(?:(?:\s*[,xX]\s*|\s+)\d{1,10})*)?[\s,]*[\])]?", re.ASCII)

DIALECT_HELP = f"One of {', '.join(DIALECTS)}, with any extensions after `+`; or {AUTO}"

layers_option = click.option(
    "--layers",
    "layer_files",
    multiple=True,
    type=FILE,
    metavar="FILE.py",
    help="A Python file that defines your own layer types. It is imported. Repeats.",
)
_state_options = stacked(
    click.option(
        "--phase",
        type=click.Choice(PHASES, case_sensitive=False),
        default="TEST",
        metavar="TEST|TRAIN",
        help="The phase to set the net up in.  [default: TEST]",
    ),
    click.option("--stage", "stages", multiple=True, metavar="NAME", help="A stage. Repeats."),
    click.option(
        "--level",
        type=click.IntRange(-INT_MAX - 1, INT_MAX),
        default=0,
        metavar="N",
        help="The net's level.",
    ),
)
_shape_options = stacked(
    click.option(
        "--data-shape",
        "data_shapes",
        multiple=True,
        metavar="LAYER=C,H,W",
        help="The shape of one stored sample of a data layer; LAYER:TOP=... for HDF5Data.",
    ),
    click.option(
        "--input-shape",
        "input_shapes",
        multiple=True,
        metavar="BLOB=N,C,H,W",
        help="A whole shape to use for an input, in place of the declared one.",
    ),
)


def net_options(command: Command, *, with_shapes: bool = True) -> Command:
    """Adds --dialect, --layers and the state and shape options, and passes them as `options`.

    The command must have the parameters `net` and `weights`, which the dialect `auto` examines.
    """

    @functools.wraps(command)
    def in_dialect(
        dialect: str, layer_files: tuple[Path, ...], options: NetOptions, **others: Any
    ) -> None:
        note_inputs(layer_files)
        chosen = chosen_options(dialect, others["net"], others["weights"], options, layer_files)
        command(options=chosen, **others)

    dialect_option = click.option(
        "--dialect", default=AUTO, show_default=True, metavar="NAME", help=f"{DIALECT_HELP}."
    )
    return dialect_option(layers_option(state_options(in_dialect, with_shapes=with_shapes)))


def chosen_options(
    dialect: str, net: Path, weights: Path | None, options: NetOptions, layers: Sequence[Path]
) -> NetOptions:
    """The options with the dialect for this net. If `auto` made a choice, this says why."""
    choice = choose_dialect(dialect, net, weights, options, layers)
    if choice.reason:
        print_notice(f"note: {choice.reason}")
    return replace(options, dialect=choice.dialect)


def state_options(command: Command, *, with_shapes: bool = True) -> Command:
    """Like `net_options`, for a command with its own --dialect. `options` has the default one."""

    @functools.wraps(command)
    def with_options(
        phase: str,
        stages: tuple[str, ...],
        level: int,
        data_shapes: tuple[str, ...] = (),
        input_shapes: tuple[str, ...] = (),
        **others: Any,
    ) -> None:
        options = NetOptions(
            dialect=dialect_named(DEFAULT_DIALECT),
            phase=phase,
            # `caffe test -stage a,b` is how Caffe's users give several.
            stages=tuple(stage for listed in stages for stage in listed.split(",") if stage),
            level=level,
            data_shapes=_data_shapes(data_shapes),
            input_shapes=_named_shapes("--input-shape", "data=1,3,224,224", input_shapes),
        )
        command(options=options, **others)

    return _state_options(_shape_options(with_options) if with_shapes else with_options)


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
