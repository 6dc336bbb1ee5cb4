"""`test`: run a test net on its data as `caffe test` does, for Caffe and for a port."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

from caffe_conformance.cli.model_options import (
    findings_on_refusal,
    port_names_from,
    port_options,
    print_warnings,
)
from caffe_conformance.cli.net_options import net_options
from caffe_conformance.cli.options import FILE, NAME, Decorator, format_option, output_option
from caffe_conformance.cli.output import Status, emit, progress
from caffe_conformance.files.output_kinds import ARCHIVE, REPORT
from caffe_conformance.files.overwriting import reserve_output
from caffe_conformance.harness.backends.registry import fastest_built_in
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.net.model import Layer
from caffe_conformance.scoring.testnet.data_layers import Overrides, open_data_layers, source_layers
from caffe_conformance.scoring.testnet.heads import chosen_head, heads_of
from caffe_conformance.scoring.testnet.nets import NetUnderTest, load_nets
from caffe_conformance.scoring.testnet.port import PortTrial
from caffe_conformance.scoring.testnet.render.document import render_json
from caffe_conformance.scoring.testnet.render.terminal import render_terminal
from caffe_conformance.scoring.testnet.run import SavedScores, covering_iterations, run_test
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.score_blocks import Ranker
from caffe_conformance.spec.text import listed

if TYPE_CHECKING:
    from caffe_conformance.compare.ports import Port


def _max_drop(_context: click.Context, _option: click.Parameter, text: str | None) -> Any:
    if text is None:
        return None
    number = text.strip().removesuffix("%")
    try:
        # Exact, so that a drop of just the limit passes.
        share = Fraction(str(float(number))) / (1 if number == text.strip() else 100)
    except ValueError:
        share = Fraction(-1)
    # A limit of 1 could never fail, and whoever writes it means one percentage point.
    if not 0 <= share < 1:
        raise click.BadParameter("write a share below 1, such as 0.01, or points, as in 1%")
    return share


def _path_option(flag: str, name: str, what: str) -> Decorator:
    text = f"In place of a data layer's {what}. Repeats."
    return click.option(flag, name, type=NAME, multiple=True, metavar="[LAYER=]PATH", help=text)


@click.command("test", short_help="Run a test net on its data, as `caffe test` does.")
@click.argument("net", type=FILE)
@click.option("--weights", type=FILE, help="The caffemodel to test.")
@click.option(
    "--iterations",
    type=click.IntRange(1, 2**31 - 1),
    metavar="N",
    help="How many batches to run.  [default: a solver's test_iter, or enough to cover the set]",
)
@_path_option("--source", "sources", "`source`")
@_path_option("--mean-file", "mean_files", "`mean_file`")
@_path_option("--root-folder", "root_folders", "`root_folder`")
@click.option(
    "--batch-size", type=click.IntRange(1, 2**20), metavar="N", help="In place of `batch_size`."
)
@click.option("--save-scores", type=FILE, help="Save the scores and the labels in this .npz.")
@click.option(
    "--scores",
    type=NAME,
    metavar="BLOB",
    help="The scores to save, or to ask of the port.  [default: the last Accuracy layer's]",
)
@click.option("--against", type=NAME, metavar="PORT", help="Also test a MODEL.onnx, or a backend.")
@click.option(
    "--max-drop",
    metavar="SHARE",
    callback=_max_drop,
    help="Exit with 1 if the port loses more accuracy than this: 0.005, or 0.5%.  [default: 1%]",
)
@port_options
@partial(net_options, with_shapes=False)  # the data gives the shapes
@format_option()
@output_option
def command(
    *,
    net: Path,
    weights: Path | None,
    iterations: int | None,
    sources: tuple[str, ...],
    mean_files: tuple[str, ...],
    root_folders: tuple[str, ...],
    batch_size: int | None,
    save_scores: Path | None,
    scores: str | None,
    against: str | None,
    max_drop: Fraction | None,
    options: NetOptions,
    format_name: str,
    output: Path | None,
    timeout: float,
    **for_port: Any,
) -> None:
    """Run the test net of NET, a prototxt or a solver, on its data, as `caffe test` does.

    Exit status: 0 measured, 1 the port loses more than --max-drop, 2 no verdict.
    """
    if against is None and (max_drop is not None or any(for_port.values())):
        raise click.UsageError("--max-drop, --runtime, --map and --channels-last need --against")
    ranker, results = cast("Ranker", fastest_built_in()), []
    with findings_on_refusal(), ExitStack() as stack:
        nets = load_nets(net, weights, options)
        if save_scores and len(nets) > 1:
            raise InputError("--save-scores takes one test net, and the solver has several")
        overrides = Overrides(
            _by_layer("--source", sources, nets, lambda _: True),
            _by_layer("--mean-file", mean_files, nets, _has_mean_file),
            _by_layer("--root-folder", root_folders, nets, lambda layer: layer.type == "ImageData"),
            batch_size,
        )
        opened = [open_data_layers(each.model, overrides) for each in nets]
        used = [net, weights, Path(against or net), *(each.model.check.path for each in nets)]
        used += [path for data in opened for each in data for path in each.files()]
        reserve_output(output, REPORT, used)
        reserve_output(save_scores, ARCHIVE)
        port = _open_port(stack, against, timeout=timeout, **for_port) if against else None
        for each, data in zip(nets, opened, strict=True):
            head = None
            if port or save_scores or scores:
                head = chosen_head(heads_of(each.model.net) if data else [], scores)
            saved = SavedScores(head) if head and save_scores else None
            trial = PortTrial(port, each.model, head, ranker) if head and port else None
            result = run_test(
                each.model,
                data,
                iterations or each.iterations or covering_iterations(data),
                ranker=ranker,
                progress=progress,
                on_start=_ready,
                observers=[observer for observer in (saved, trial) if observer],
            )
            if trial:
                result = replace(result, port=trial.result(result.exact[trial.head], max_drop))
            if saved and save_scores:
                saved.write(save_scores)
            results.append(result)
    if format_name == "json":
        emit(render_json(results, is_solver=nets[0].iterations is not None), output)
    else:
        emit(render_terminal(results), output)
    verdicts = {result.port.ok for result in results if result.port}
    if False in verdicts:
        sys.exit(Status.FINDINGS)
    counts = [each.count for result in results for each in result.exact.values()]
    is_all_ignored = bool(counts) and not any(counts)
    sys.exit(Status.NO_VERDICT if None in verdicts or is_all_ignored else Status.CLEAN)


def _ready(model: LoadedNet) -> None:
    if model.check.weights is None and model.check.parameters:
        raise InputError("the net has parameters", hint="give --weights: the caffemodel to test")
    print_warnings(model)


def _has_mean_file(layer: Layer) -> bool:
    return bool(layer.message.transform_param.HasField("mean_file"))


def _by_layer(
    flag: str,
    arguments: Sequence[str],
    nets: Sequence[NetUnderTest],
    suits: Callable[[Layer], bool],
) -> dict[str, Path]:
    """Each argument is `LAYER=PATH`, or a path alone if only one layer could take it."""
    layers = (layer for each in nets for layer in source_layers(each.model.net))
    names = list(dict.fromkeys(layer.name for layer in layers if suits(layer)))
    paths: dict[str, Path] = {}
    for argument in arguments:
        name, equals, path = argument.partition("=")
        if not (equals and name in names):
            if not names:
                raise InputError(f"{flag}: no data layer of the test net has such a path")
            if len(names) > 1 or (equals and not Path(argument).exists()):
                hint = f"write {flag} LAYER=PATH, where LAYER is {listed(names, 'or')}"
                raise InputError(f"`{flag} {argument}` names no data layer", hint=hint)
            name, path = names[0], argument
        if name in paths:
            raise InputError(f"{flag} gives `{name}` twice")
        paths[name] = Path(os.path.expanduser(path))  # noqa: PTH111 (Path raises for `~typo`)
    return paths


def _open_port(
    stack: ExitStack,
    against: str,
    *,
    runtime: str | None,
    mappings: Sequence[str],
    channels_last: bool,
    timeout: float,
) -> "Port":
    # Starting a worker takes imports that a run without a port should not wait for.
    from caffe_conformance.compare.ports import Naming, open_port

    if Path(against).suffix.lower() == ".npz":
        hint = "score saved predictions with `accuracy`"
        raise InputError("a dump cannot run on new batches", path=against, hint=hint)
    naming = Naming(port_names=port_names_from(mappings), channels_last=channels_last)
    opening = open_port(against, runtime=runtime, naming=naming, timeout=timeout)
    return stack.enter_context(opening)
