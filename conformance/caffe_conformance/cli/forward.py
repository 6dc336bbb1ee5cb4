"""`forward`: write golden data for a user's own tests."""

from pathlib import Path

import click

from caffe_conformance.cli.model_options import (
    files_read,
    findings_on_refusal,
    model_options,
    print_warnings,
)
from caffe_conformance.cli.options import FILE
from caffe_conformance.cli.output import emit, print_notice, refuse_overwriting
from caffe_conformance.data.arrays import write_archive
from caffe_conformance.data.inputs import read_inputs
from caffe_conformance.formats.caffemodel import to_caffemodel
from caffe_conformance.inference.golden import golden_blobs
from caffe_conformance.inference.model import Model
from caffe_conformance.inference.seeding import seeded
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.support.files import atomic_write
from caffe_conformance.support.text import counted, printable


@click.command("forward")
@click.option("-o", "--output", required=True, type=FILE, help="The .npz to write.")
@model_options
@click.option("--save-weights", type=FILE, help="Also write the weights used, as a caffemodel.")
def command(
    *,
    net: Path,
    output: Path,
    weights: Path | None,
    input_files: tuple[str, ...],
    seed: int,
    options: NetOptions,
    save_weights: Path | None,
) -> None:
    """Run NET as Caffe would, and save its inputs and every blob."""
    read = files_read(net, weights, input_files)
    refuse_overwriting(output, read)
    refuse_overwriting(save_weights, [output, *read])
    with findings_on_refusal():
        model = Model.load(net, weights, options)
        inputs = read_inputs(input_files, model.inputs)
        model, given = seeded(model, inputs, seed)
    print_warnings(model)
    blobs = golden_blobs(model, given)
    write_archive(output, blobs)
    if save_weights:
        with atomic_write(save_weights) as file:
            file.write(to_caffemodel(model.weights))
    elif "weights" in model.seeded:
        print_notice("note: a port needs the same seeded weights; --save-weights writes them")
    drawn = f", with {' and '.join(model.seeded)} from seed {seed}" if model.seeded else ""
    emit(printable(f"Wrote {counted(len(blobs), 'blob')} to {output}{drawn}."))
