"""The options and the reporting that the commands that run a net share."""

import functools
import math
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from caffe_conformance.check import Check
from caffe_conformance.check.render import render_findings
from caffe_conformance.cli.net_options import net_options
from caffe_conformance.cli.options import FILE, NAME, SECONDS, Command, Decorator, stacked
from caffe_conformance.cli.output import Status, emit_to_stderr
from caffe_conformance.files.data.samples import is_present
from caffe_conformance.harness.onnx_runtimes import DEFAULT_RUNTIME, RUNTIMES
from caffe_conformance.inference.input_files import InputFiles
from caffe_conformance.inference.model import CannotRun, LoadedNet
from caffe_conformance.inference.named_values import value_names
from caffe_conformance.inference.pictures import Preprocessing
from caffe_conformance.inference.warnings import file_warnings, warning_findings
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.codes.unknown import DATA_SHAPE_NEEDED
from caffe_conformance.spec.findings.finding import errors_in
from caffe_conformance.spec.warning_log import log_warnings


def _number(word: str) -> float:
    """A decimal number or a quotient such as 1/255; NaN for anything else."""
    numerator, slash, denominator = word.partition("/")
    try:
        return float(numerator) / float(denominator if slash else 1)
    except (ValueError, ZeroDivisionError):
        return math.nan


def _scale(_context: click.Context, _option: click.Parameter, text: str | None) -> float | None:
    if text is not None and not math.isfinite(_number(text)):
        raise click.BadParameter("write one number, such as 0.017 or 1/255")
    return None if text is None else _number(text)


def _mean(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> tuple[float, ...] | Path | None:
    if text is None:
        return None
    values = tuple(map(_number, re.split(r"[\s,]+", text.strip(" ,()[]"))))
    if all(map(math.isfinite, values)):
        if all(0 < value < 1 for value in values):
            meant = ",".join(f"{255 * value:g}" for value in values)
            raise click.BadParameter(
                "it is subtracted before --scale, from values of 0 to 255; "
                f"for a mean that is meant for 0 to 1, write {meant}"
            )
        return values
    if not is_present(text):
        raise click.BadParameter(f"`{text}` is neither a file nor numbers such as 104,117,123")
    return Path(text)


_input_options = stacked(
    click.option(
        "--input",
        "input_files",
        multiple=True,
        metavar="[BLOB=]FILE",
        help="An .npy, an .npz of inputs by name, a picture or a folder of pictures. Repeats."
        "  [default: seeded inputs]",
    ),
    click.option(
        "--mean",
        metavar="V[,V,V]|FILE",
        callback=_mean,
        help="Subtracted from a picture: values in the net's channel order, or a mean file.",
    ),
    click.option(
        "--scale",
        metavar="FACTOR",
        callback=_scale,
        help="Multiplies a picture's values (0 to 255) after --mean, as in 1/255.",
    ),
    click.option(
        "--channel-order",
        type=click.Choice(["bgr", "rgb"], case_sensitive=False),
        help="The order of colours that the net expects.  [default: bgr, as in Caffe]",
    ),
)


def input_options(command: Command) -> Command:
    """Adds --input and the options for pictures, and passes them as `input_files`."""

    @functools.wraps(command)
    def with_inputs(
        input_files: tuple[str, ...],
        mean: tuple[float, ...] | Path | None,
        scale: float | None,
        channel_order: str | None,
        **others: Any,
    ) -> None:
        is_given = (mean, scale, channel_order) != (None, None, None)
        steps = Preprocessing(mean, scale, rgb=channel_order == "rgb") if is_given else None
        command(input_files=InputFiles(input_files, steps), **others)

    return _input_options(with_inputs)


model_options = stacked(
    click.argument("net", type=FILE),
    click.option("--weights", type=FILE, help="A caffemodel.  [default: seeded weights]"),
    input_options,
    click.option(
        "--seed",
        type=click.IntRange(min=0),
        default=0,
        metavar="N",
        help="For the inputs and weights that are not given.  [default: 0]",
    ),
    net_options,
)


port_options = stacked(
    click.option(
        "--runtime",
        type=NAME,
        metavar="NAME[@PYTHON]",
        help=f"What runs an ONNX model: {', '.join(RUNTIMES)}.  [default: {DEFAULT_RUNTIME}]",
    ),
    click.option(
        "--map",
        "mappings",
        multiple=True,
        metavar="BLOB=PORT_NAME",
        help="The port's name for one of the net's blobs or layers. Repeats.",
    ),
    click.option("--channels-last", is_flag=True, help="The port's images are N,H,W,C."),
    click.option(
        "--timeout",
        type=SECONDS,
        default=600,
        show_default=True,
        metavar="SECONDS",
        help="The time limit for one run of the port.",
    ),
)


def outputs_option(verb: str, default: str) -> Decorator:
    """Passes `outputs`, which `output_names` splits."""
    text = (
        f"{verb} only what these blobs or layers need; `layer:NAME` is a layer that has a blob's"
        f" name. Repeats.  [default: {default}]"
    )
    return click.option("--outputs", type=NAME, multiple=True, metavar="NAME,...", help=text)


def output_names(arguments: Sequence[str], model: LoadedNet) -> list[str]:
    """An argument is a list with commas, unless it is a blob's or a layer's name as it stands."""
    known = set(value_names(model.net))
    parts = (
        each for given in arguments for each in ([given] if given in known else given.split(","))
    )
    return [name if name in known else name.strip() for name in parts if name.strip()]


def port_names_from(mappings: Sequence[str]) -> Mapping[str, str]:
    port_names: dict[str, str] = {}
    for mapping in mappings:
        name, _, port_name = (part.strip() for part in mapping.partition("="))
        if not name or not port_name:
            raise InputError(f"cannot read `--map {mapping}`", hint="write --map BLOB=PORT_NAME")
        if port_names.setdefault(name, port_name) != port_name:
            raise InputError(f"--map gives `{name}` two different names")
    return port_names


@contextmanager
def findings_on_refusal() -> Iterator[None]:
    """Files that cannot be run are explained as `check` would explain them."""
    try:
        yield
    except CannotRun as refusal:
        findings = refusal.check.findings
        if errors_in(findings):  # an open shape is then no obstacle, and `test` reads it anyway
            findings = tuple(found for found in findings if found.code is not DATA_SHAPE_NEEDED)
        _print_findings(replace(refusal.check, findings=findings))
        sys.exit(Status.NO_VERDICT)


def print_warnings(model: LoadedNet) -> None:
    log_warnings(*file_warnings(model))
    _print_findings(replace(model.check, findings=warning_findings(model)))


def _print_findings(check: Check) -> None:
    if text := render_findings(check):
        emit_to_stderr(f"{text}\n")
