"""`test` and `Model.test`. The keywords are the fields of PortOptions and the records here."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from caffe_conformance.api.calls import File, path_of, require_choice, require_number, several, take
from caffe_conformance.api.files import ModelFiles
from caffe_conformance.api.ports import PortOptions
from caffe_conformance.api.screen import Screen
from caffe_conformance.files.output_kinds import ARCHIVE
from caffe_conformance.files.overwriting import note_inputs, reserve_output
from caffe_conformance.harness.backends.registry import fastest_built_in
from caffe_conformance.inference.engine.inputs import is_source
from caffe_conformance.inference.input_files import InputFiles
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.pixels import Pixels
from caffe_conformance.net.model import NetLayer
from caffe_conformance.scoring.detection.average_precision import AP_VERSIONS, DEFAULT_AP_VERSION
from caffe_conformance.scoring.detection.port import DetectorTrial
from caffe_conformance.scoring.testnet.data_layers import (
    Overrides,
    TestNet,
    open_test_net,
    source_layers,
)
from caffe_conformance.scoring.testnet.deploy import PictureSet, deploy_test
from caffe_conformance.scoring.testnet.heads import chosen_head, heads_of
from caffe_conformance.scoring.testnet.port import PortTrial
from caffe_conformance.scoring.testnet.result import NetResult
from caffe_conformance.scoring.testnet.run import SavedScores, covering_iterations, run_test
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.limits import INT_MAX
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.progress import step
from caffe_conformance.spec.score_blocks import Ranker
from caffe_conformance.spec.text import listed

if TYPE_CHECKING:
    from caffe_conformance.compare.ports import Port, PortSource

LARGEST_BATCH = 2**20
_LEAST_OVERLAP = 0.01

# By layer, or as on the command line: `LAYER=PATH`, or a path alone if one layer could take it.
_Paths: TypeAlias = Mapping[str, File] | Sequence[File] | File


@dataclass(frozen=True, kw_only=True)
class TestOptions:
    iterations: int | None = None
    sources: _Paths = ()
    mean_files: _Paths = ()
    root_folders: _Paths = ()
    batch_size: int | None = None
    save_scores: File | None = None
    scores: str | None = None
    max_drop: float | Fraction | None = None
    ap_version: str | None = None

    def __post_init__(self) -> None:
        require_number("--iterations", self.iterations, 1, INT_MAX, whole=True)
        require_number("--batch-size", self.batch_size, 1, LARGEST_BATCH, whole=True)
        if self.ap_version is not None:
            require_choice("--ap-version", self.ap_version, list(AP_VERSIONS))
        require_number("--max-drop", self.max_drop, 0)
        # A limit of 1 could never fail, and whoever writes it means one percentage point.
        if (self.max_drop or 0) >= 1:
            raise InputError(f"{option('--max-drop')} is a share below 1, such as 0.01")

    def overrides(self, layers: Sequence[NetLayer]) -> Overrides:
        def by_layer(flag: str, given: _Paths, suits: Callable[[Any], bool]) -> dict[str, Path]:
            return _by_layer(flag, given, [each.name for each in layers if suits(each.message)])

        return Overrides(
            by_layer("--source", self.sources, lambda _: True),
            by_layer(
                "--mean-file", self.mean_files, lambda m: m.transform_param.HasField("mean_file")
            ),
            by_layer("--root-folder", self.root_folders, lambda m: m.HasField("image_data_param")),
            self.batch_size,
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class DeployOptions:
    """For a deploy net, whose pictures are the one path in `sources`."""

    mean: Any = None
    scale: float | None = None
    channel_order: str | None = None
    labels: File | None = None
    annotations: File | None = None
    overlap_threshold: float | None = None
    evaluate_difficult: bool = False

    def __post_init__(self) -> None:
        require_number("--overlap-threshold", self.overlap_threshold, _LEAST_OVERLAP, 1)

    def require_unused(self) -> None:
        for each in fields(self):
            if getattr(self, each.name) is not each.default:
                flag = option("-" * 2 + each.name.replace("_", "-"))
                hint = "a test net's own layers say how its data is prepared and scored"
                raise InputError(f"{flag} is for a deploy net with {option('--source')}", hint=hint)

    def picture_set(self, options: TestOptions, name: str) -> PictureSet:
        """`name` is that of the net's input layer."""
        if options.mean_files:
            raise InputError(f"a deploy net takes its mean file as {option('--mean')}")
        prepared = InputFiles(mean=self.mean, scale=self.scale, channel_order=self.channel_order)
        return PictureSet(
            source=_by_layer("--source", options.sources, [name])[name],
            steps=prepared.steps,
            root_folder=_by_layer("--root-folder", options.root_folders, [name]).get(name),
            annotations=path_of(self.annotations),
            labels=path_of(self.labels),
            scores=options.scores,
            batch_size=options.batch_size,
            overlap_threshold=self.overlap_threshold,
            evaluate_difficult=bool(self.evaluate_difficult),
        )


@step("testing")
def run_tests(
    files: ModelFiles, screen: Screen, port: "PortSource | None" = None, **keywords: Any
) -> list[NetResult]:
    """One result for each test net."""
    port_options, deploy = take(PortOptions, keywords), take(DeployOptions, keywords)
    options = TestOptions(**keywords)
    _require_port(port, port_options, options)
    models = [model for model, _ in files.test_nets]
    if options.save_scores and len(models) > 1:
        flag = option("--save-scores")
        raise InputError(f"{flag} takes one test net, and the solver has several")
    opened = _opened(models, options, deploy)
    options = replace(options, ap_version=_ap_version(files, opened, options.ap_version))
    files.protect()
    note_inputs(model.check.path for model in models)
    note_inputs(path for test in opened for each in test.data for path in each.files())
    note_inputs([Path(port)] if isinstance(port, str | PathLike) else [])
    reserve_output(path_of(options.save_scores), ARCHIVE)
    with nullcontext() if port is None else port_options.opening(port) as running:
        results = []
        for (_, iterations), test in zip(files.test_nets, opened, strict=True):
            if running:
                port_options.give_pixels(running, _pixels(test, running.pixel_inputs(test.model)))
            count = options.iterations or iterations
            results.append(_result(test, count, running, options, screen))
        return results


def _pixels(test: TestNet, names: Collection[str]) -> dict[str, Pixels]:
    transforms = {each.feed.tops[0]: each.feed.transform for each in test.data}
    return {name: Pixels(name, each) for name, each in transforms.items() if each and name in names}


def _opened(
    models: Sequence[LoadedNet], options: TestOptions, deploy: DeployOptions
) -> list[TestNet]:
    layers = [each for model in models for each in source_layers(model.net)]
    if options.sources and not layers and all(model.inputs for model in models):
        name = next(each.name for each in models[0].net.layers if is_source(each))
        return [deploy_test(model, deploy.picture_set(options, name)) for model in models]
    opened = [open_test_net(model, options.overrides(layers)) for model in models]
    deploy.require_unused()
    return opened


def _ap_version(files: ModelFiles, tests: Sequence[TestNet], given: str | None) -> str | None:
    if not any(test.detection_heads for test in tests):
        if given:
            needed = "a net that ends in DetectionEvaluate, or a deploy net with DetectionOutput"
            raise InputError(f"{option('--ap-version')} needs {needed}")
        return None
    version = given or files.ap_version
    if version not in (None, *AP_VERSIONS):
        hint = f"write {listed(list(AP_VERSIONS), 'or')}"
        raise InputError(f"Caffe knows no `ap_version` `{version}`", path=files.path, hint=hint)
    return version


def _require_port(port: object, given: PortOptions, options: TestOptions) -> None:
    is_file = isinstance(port, str | PathLike)
    if isinstance(port, Mapping) or (is_file and Path(str(port)).suffix.lower() == ".npz"):
        hint = "score saved predictions with `accuracy`"
        path = str(port) if is_file else None
        raise InputError("a dump cannot run on new batches", path=path, hint=hint)
    is_used = given.runtime or given.port_names or given.channels_last or given.pixel_order
    if port is None and (is_used or options.max_drop is not None):
        flags = [
            option("--max-drop"),
            option("--runtime"),
            option("--map"),
            option("--pixel-order"),
        ]
        raise InputError(
            f"{listed([*flags, option('--channels-last')])} need {option('--against')}"
        )


def _result(
    test: TestNet, iterations: int | None, port: "Port | None", options: TestOptions, screen: Screen
) -> NetResult:
    test.require_memory()
    model, ranker, head = test.model, cast("Ranker", fastest_built_in()), None
    chosen = [h for h in test.detection_heads if options.scores in (None, h.detections, h.name)]
    if options.save_scores or (not chosen and (port or options.scores)):
        head = chosen_head(heads_of(model.net) if test.data else [], options.scores)
    saved = SavedScores(head) if head and options.save_scores else None
    trial = PortTrial(port, model, head, ranker) if head and port and not chosen else None
    trials = [DetectorTrial(port, model, each) for each in chosen] if port else []
    result = run_test(
        test,
        int(iterations or covering_iterations(test.data)),
        ap_version=options.ap_version or DEFAULT_AP_VERSION,
        ranker=ranker,
        on_start=partial(_ready, screen),
        observers=[observer for observer in (saved, trial) if observer],
        trials=trials,
    )
    # Exact, so that a drop of just the limit passes.
    limit = None if options.max_drop is None else Fraction(str(options.max_drop))
    if trial:
        result = replace(result, port=trial.result(result.exact[trial.head], limit))
    elif trials:
        caffe = {each.head: each for each in result.detections}
        verdicts = (each.result(caffe[each.head], limit) for each in trials)
        result = replace(
            result, port=max(verdicts, key=lambda v: (v.ok is False, not v.ok, v.drop))
        )
    if saved and options.save_scores:
        saved.write(Path(options.save_scores))
    return result


def _ready(screen: Screen, model: LoadedNet) -> None:
    if model.check.weights is None and model.check.parameters:
        hint = f"give {option('--weights')}: the caffemodel to test"
        raise InputError("the net has parameters", hint=hint)
    screen.warn_of_files(model)


def _by_layer(flag: str, given: _Paths, layers: Sequence[str]) -> dict[str, Path]:
    names, paths = list(dict.fromkeys(layers)), dict[str, Path]()
    if given and not names:
        raise InputError(f"{option(flag)}: no data layer of the test net has such a path")
    is_named = isinstance(given, Mapping)
    pairs = given.items() if isinstance(given, Mapping) else map(_split, several(given))
    for name, path in pairs:
        whole = f"{name}={path}" if name else str(path)
        if name not in names and (is_named or names[1:] or (name and not Path(whole).exists())):
            hint = f"write {option(flag, {'LAYER': 'PATH'})}, where LAYER is {listed(names, 'or')}"
            written = option(flag, {name: path} if name else path)
            raise InputError(f"`{written}` names no data layer", hint=hint)
        layer, file = (name, path) if name in names else (names[0], whole)
        if layer in paths:
            raise InputError(f"{option(flag)} gives `{layer}` twice")
        paths[layer] = Path(os.path.expanduser(file))  # noqa: PTH111 (Path raises for `~typo`)
    return paths


def _split(argument: File) -> tuple[str, File]:
    name, equals, path = str(argument).partition("=")
    return (name, path) if name and equals else ("", argument)
