"""The options and the reporting that the commands that run a net share."""

import functools
import math
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from caffe_conformance.api.calls import take
from caffe_conformance.api.files import ModelFiles
from caffe_conformance.api.screen import Screen
from caffe_conformance.api.settings import NetSettings
from caffe_conformance.check import Check
from caffe_conformance.check.render import render_findings
from caffe_conformance.cli.net_options import DIALECT_HELP, net_options, parsed_by
from caffe_conformance.cli.options import FILE, NAME, SECONDS, Command, Decorator, stacked
from caffe_conformance.cli.output import Status, emit_to_stderr, print_notice
from caffe_conformance.files.data.samples import is_present
from caffe_conformance.harness.onnx_runtimes import DEFAULT_RUNTIME, RUNTIMES
from caffe_conformance.inference.model import CannotRun, LoadedNet
from caffe_conformance.inference.warnings import warning_findings
from caffe_conformance.spec.dialects import AUTO
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.codes.unknown import DATA_SHAPE_NEEDED
from caffe_conformance.spec.findings.finding import errors_in
from caffe_conformance.spec.warning_log import LoggedWarning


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
        return values
    if not is_present(text):
        raise click.BadParameter(f"`{text}` is neither a file nor numbers such as 104,117,123")
    return Path(text)


preprocessing_options = stacked(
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
input_options = stacked(
    click.option(
        "--input",
        "inputs",
        multiple=True,
        metavar="[BLOB=]FILE",
        help="An .npy, an .npz of inputs by name, a picture or a folder of pictures. Repeats."
        "  [default: seeded inputs]",
    ),
    preprocessing_options,
)


def _port_names(mappings: Sequence[str]) -> Mapping[str, str]:
    port_names: dict[str, str] = {}
    for mapping in mappings:
        name, _, port_name = (part.strip() for part in mapping.partition("="))
        if not name or not port_name:
            raise InputError(f"cannot read `--map {mapping}`", hint="write --map BLOB=PORT_NAME")
        if port_names.setdefault(name, port_name) != port_name:
            raise InputError(f"--map gives `{name}` two different names")
    return port_names


def loading_options(
    command: Command, *, with_data_shapes: bool = True, for_folder: Command | None = None
) -> Command:
    """Passes NET, --weights and the net's settings as `files`. The rest are the call's keywords.

    Files that cannot be run are explained as `check` would explain them. If NET is a folder,
    `for_folder` is called in the command's place, with all the arguments as they are.
    """

    @functools.wraps(command)
    def with_files(net: Path, weights: Path | None, **keywords: Any) -> None:
        if for_folder and net.is_dir():
            for_folder(net, weights, **keywords)
            return
        files = ModelFiles(net, weights, take(NetSettings, keywords))
        files.protect()
        if files.dialect_reason:
            print_notice(f"note: {files.dialect_reason}")
        try:
            command(files=files, **keywords)
        except CannotRun as refusal:
            findings = refusal.check.findings
            if errors_in(findings):  # an open shape is then no obstacle, and `test` reads it anyway
                findings = tuple(found for found in findings if found.code is not DATA_SHAPE_NEEDED)
            _print_findings(replace(refusal.check, findings=findings))
            sys.exit(Status.NO_VERDICT)

    dialect_option = click.option(
        "--dialect", default=AUTO, show_default=True, metavar="NAME", help=f"{DIALECT_HELP}."
    )
    params_option = click.option(
        "--params",
        type=FILE,
        metavar="FILE.npz",
        help="Weights that an application assigns in code, in place of the caffemodel's. The key"
        " LAYER is a layer's first blob, and LAYER:1 its second.",
    )
    return params_option(dialect_option(net_options(with_files, with_data_shapes=with_data_shapes)))


from_option = click.option(
    "--from",
    "from_blobs",
    type=NAME,
    multiple=True,
    metavar="BLOB,...",
    help="Start at these inner blobs, which become inputs. --input-shape gives a shape that an"
    " unknown layer hides. Repeats.",
)


model_options = stacked(
    click.argument("net", type=FILE),
    click.option("--weights", type=FILE, help="A caffemodel.  [default: seeded weights]"),
    from_option,
    input_options,
    click.option(
        "--seed",
        type=click.IntRange(min=0),
        default=0,
        metavar="N",
        help="For the inputs and weights that are not given.  [default: 0]",
    ),
    loading_options,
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
        "port_names",
        callback=parsed_by(_port_names),
        multiple=True,
        metavar="BLOB=PORT_NAME",
        help="The port's name for one of the net's blobs or layers. Repeats.",
    ),
    click.option("--channels-last", is_flag=True, help="The port's images are N,H,W,C."),
    click.option(
        "--pixel-order",
        type=click.Choice(["bgr", "rgb"], case_sensitive=False),
        help="The order of colours in the uint8 pictures that the port takes.  [default: bgr]",
    ),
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
    text = (
        f"{verb} only what these blobs or layers need; `layer:NAME` is a layer that has a blob's"
        f" name. Repeats.  [default: {default}]"
    )
    return click.option("--outputs", type=NAME, multiple=True, metavar="NAME,...", help=text)


class Terminal(Screen):
    def warn(self, *warnings: LoggedWarning) -> None:
        super().warn(*warnings)
        for warning in warnings:
            place = f"{warning.file}: " if warning.file else ""
            print_notice(f"warning: {place}{warning.message}")

    def warn_of_files(self, model: LoadedNet) -> None:
        super().warn_of_files(model)
        _print_findings(replace(model.check, findings=warning_findings(model)))


def _print_findings(check: Check) -> None:
    if text := render_findings(check):
        emit_to_stderr(f"{text}\n")
