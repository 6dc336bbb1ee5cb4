"""`compare`: find the first layer at which a port differs from Caffe."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

import click

from caffe_conformance.cli.model_options import (
    findings_on_refusal,
    model_options,
    print_warnings,
)
from caffe_conformance.cli.options import SECONDS, TOLERANCE, format_option, output_option
from caffe_conformance.cli.output import Status, emit, print_notice, refuse_overwriting, use_colour
from caffe_conformance.compare import ports
from caffe_conformance.compare.comparison import compare
from caffe_conformance.compare.difference import Criteria
from caffe_conformance.compare.ports import Kind
from caffe_conformance.data.arrays import read_archive
from caffe_conformance.inference.input_files import InputFiles
from caffe_conformance.inference.model import Model
from caffe_conformance.inference.seeding import seeded
from caffe_conformance.report.compare import FORMATS, render_comparison
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.support.errors import InputError

_STATUSES = {True: Status.CLEAN, False: Status.FINDINGS, None: Status.NO_VERDICT}


@click.command("compare")
@click.option(
    "--against",
    required=True,
    metavar="PORT",
    help="A backend that has `forward`, a converted MODEL.onnx, or an .npz of dumped blobs.",
)
@model_options
@click.option(
    "--map",
    "mappings",
    multiple=True,
    metavar="BLOB=PORT_NAME",
    help="The port's name for one of the net's blobs or layers. Repeats.",
)
@click.option(
    "--rtol",
    default=Criteria.relative,
    show_default=True,
    type=TOLERANCE,
    help="The error allowed, as a share of a value's size or its blob's mean size.",
)
@click.option(
    "--atol",
    default=Criteria.absolute,
    show_default=True,
    type=TOLERANCE,
    help="The error allowed on top of that.",
)
@click.option("--squeeze", is_flag=True, help="Overlook axes of size 1 in shapes.")
@click.option("--channels-last", is_flag=True, help="The model's or dump's images are N,H,W,C.")
@click.option(
    "--timeout",
    type=SECONDS,
    default=600,
    show_default=True,
    metavar="SECONDS",
    help="The time limit for one run of the port.",
)
@format_option(FORMATS)
@output_option
def command(
    *,
    net: Path,
    against: str,
    weights: Path | None,
    input_files: InputFiles,
    seed: int,
    options: NetOptions,
    mappings: tuple[str, ...],
    rtol: float,
    atol: float,
    squeeze: bool,
    channels_last: bool,
    timeout: float,
    format_name: str,
    output: Path | None,
) -> None:
    """Find the first layer at which a port of NET differs from Caffe.

    Exit status: 0 all that was compared agrees, 1 something differs, 2 too little was compared.
    """
    refuse_overwriting(output, [Path(against), net, weights, *input_files.paths])
    criteria = Criteria(rtol, atol, squeeze, channels_last)
    port_names = _port_names(mappings)
    kind = ports.kind_of(against)
    opening: AbstractContextManager[ports.Port]
    with findings_on_refusal():
        model = Model.load(net, weights, options)
        input_names = model.inputs
        inputs = input_files.read(model)
        if kind is Kind.DUMP:
            dump = read_archive(Path(against))
            inputs = inputs or ports.dumped_inputs(against, dump, input_names, port_names, criteria)
            opening = nullcontext(ports.dump_port(against, dump))
        elif kind is Kind.ONNX:
            if weights is None and model.check.parameters:
                hint = "give --weights: the caffemodel that it was converted from"
                raise InputError("has weights of its own", path=against, hint=hint)
            opening = ports.onnx_port(against, port_names, criteria, timeout)
        else:
            opening = ports.backend_port(against, timeout)
        model, given = seeded(model, inputs, seed)
    print_warnings(model)
    with opening as port:
        comparison = compare(model, given, port, port_names, criteria)
    emit(render_comparison(comparison, format_name, colour=use_colour(output)), output)
    if kind is Kind.DUMP and comparison.ok is False and "weights" in model.seeded:
        print_notice("note: the weights were seeded; give --weights: those that made the dump")
    sys.exit(_STATUSES[comparison.ok])


def _port_names(mappings: Sequence[str]) -> Mapping[str, str]:
    port_names: dict[str, str] = {}
    for mapping in mappings:
        name, _, port_name = (part.strip() for part in mapping.partition("="))
        if not name or not port_name:
            raise InputError(f"cannot read `--map {mapping}`", hint="write --map BLOB=PORT_NAME")
        if port_names.setdefault(name, port_name) != port_name:
            raise InputError(f"--map gives `{name}` two different names")
    return port_names
