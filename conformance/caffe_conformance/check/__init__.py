"""What Caffe would do with a prototxt, a caffemodel or a solver, and why."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from caffe_conformance.check.auto import with_dialect_advice
from caffe_conformance.check.lint import lint
from caffe_conformance.check.named_files import surveys_of, with_file_findings, with_sample_shapes
from caffe_conformance.check.solver import (
    Solver,
    SolverNet,
    is_solver,
    read_solver,
    sample_findings,
)
from caffe_conformance.files.editing import options_for
from caffe_conformance.files.prototxt import is_caffemodel, parse_net, read_prototxt
from caffe_conformance.files.schema import message_class
from caffe_conformance.files.source import NetSource
from caffe_conformance.net.auto import Fit
from caffe_conformance.net.build import build_net
from caffe_conformance.net.given_shapes import check_given_shapes
from caffe_conformance.net.layers.sizes import InferredShape, count, total
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.codes.mistakes import BILINEAR_MIXES_CHANNELS, NO_WEIGHT_FILLER
from caffe_conformance.spec.findings.codes.solver import NET_NOT_FOUND
from caffe_conformance.spec.findings.finding import Code, Finding, errors_in
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.text import counted

if TYPE_CHECKING:
    from caffe_conformance.check.against.prediction import Prediction
    from caffe_conformance.net.weights import LoadedWeights

FORMAT = 1


@dataclass(frozen=True, eq=False)
class Check:
    path: Path
    source: NetSource
    net: Net  # for a solver, its first net of the phase that was asked for
    ok: bool | None  # would Caffe load it, with its weights? None when the files cannot tell
    findings: tuple[Finding, ...]
    weights: Path | None = None
    filled_layers: int | None = None  # how many layers the weights fill
    rival_weights: tuple[Path, ...] = ()  # in a folder: files that suit the net equally well
    nets: tuple["Check", ...] | None = None  # a solver's training net, then its test nets
    against: "Prediction | None" = None  # what a saved run says of a runtime on this net

    def __repr__(self) -> str:
        codes = [finding.code.id for finding in self.findings]
        return f"<check of {str(self.path)!r}: ok={self.ok}, findings={codes}>"

    @property
    def parameters(self) -> int | None:
        """The number of values in parameter blobs, counting a shared blob once."""
        return total(map(own_parameters, self.net.layers)) if self.net.layers else None

    def path_of(self, finding: Finding) -> str:
        return finding.path or str(self.path)

    def ignoring(self, codes: Collection[Code]) -> "Check":
        """Without these findings. The verdict stays Caffe's."""
        nets = self.nets and tuple(net.ignoring(codes) for net in self.nets)
        kept = tuple(finding for finding in self.findings if finding.code not in codes)
        return replace(self, findings=kept, nets=nets)

    def to_dict(self) -> dict[str, Any]:
        document = {
            "format": FORMAT,
            "file": str(self.path),
            "weights": self.weights and str(self.weights),
            "dialect": self.net.options.dialect.name,
            "phase": self.net.options.phase,
            "ok": self.ok,
            "loads_as": [dialect.bundled.name for dialect in self.net.loads_as],
            "layers": [_layer_document(layer) for layer in self.net.layers],
            "outputs": list(self.net.outputs),
            "memory_bytes": self.net.memory_bytes,
            "parameters": self.parameters,
            "findings": [self._finding_document(finding) for finding in self.findings],
        }
        if self.nets is not None:
            document["nets"] = [net.to_dict() for net in self.nets]
        if self.against:
            from caffe_conformance.check.against.findings import prediction_document

            document["against"] = prediction_document(self.against)
        return document

    def _finding_document(self, finding: Finding) -> dict[str, Any]:
        return {
            "code": finding.code.id,
            "name": finding.code.name,
            "severity": finding.code.severity.value,
            "layer": finding.layer,
            "file": self.path_of(finding),
            "line": finding.span and finding.span.line,
            "column": finding.span and finding.span.column,
            "message": finding.message,
            "help": finding.help,
        }


def check_net(
    path: Path,
    options: NetOptions,
    weights: Path | None = None,
    test_samples: Sequence[int] = (),
    *,
    opens_data: bool = True,
    fit: Fit | None = None,
) -> Check:
    """A file that Caffe would refuse is a result. Only unusable input is an InputError.

    With `opens_data`, the data sources and other files that the net names are read if present.
    `fit` saves building the net again, if it is of this text and these options.
    """
    text = None if is_caffemodel(path) else read_prototxt(path)
    if fit and (fit.source.text, fit.net.options) == (text, options):
        check = _check_source(path, fit.source, options, weights, fit.net, opens_data=opens_data)
    else:
        check = check_text(path, text, options, weights, test_samples, opens_data=opens_data)
    require_options_used([check], options, test_samples)
    return check


def require_options_used(
    checks: Sequence[Check], options: NetOptions, test_samples: Sequence[int]
) -> None:
    """A given shape must suit some file, and a count of test samples some solver."""
    if test_samples and all(check.nets is None for check in checks):
        flag = option("--test-samples")
        raise InputError(f"{flag} needs a solver file, which has the `test_iter` to check")
    sources = [net.source for check in checks for net in check.nets or [check]]
    # If a file could not be read, the name may belong to that file.
    if all(source.layers for source in sources):
        layers = tuple(layer for source in sources for layer in source.layers)
        check_given_shapes(replace(sources[0], layers=layers), options)


def own_parameters(layer: NetLayer) -> int | None:
    if layer.param_shapes is None:
        return None
    shared = {index for index, owner in enumerate(layer.shared_params) if owner}
    return total(count(shape) for at, shape in enumerate(layer.param_shapes) if at not in shared)


def check_text(
    path: Path,
    text: str | None,
    options: NetOptions,
    weights: Path | None,
    test_samples: Sequence[int] = (),
    *,
    opens_data: bool = True,
) -> Check:
    """The check of a file that has been read. `text` is None for a binary file."""
    if text is None:
        return _check_caffemodel(path, options, weights)
    if is_solver(text):
        return _check_solver(path, text, options, weights, test_samples, opens_data=opens_data)
    source = parse_net(text, options.dialect)
    return _check_source(path, source, options, weights, opens_data=opens_data)


def _check_source(
    path: Path,
    source: NetSource,
    options: NetOptions,
    weights: Path | None,
    built: Net | None = None,
    *,
    opens_data: bool,
) -> Check:
    surveys = surveys_of(source, options, path) if opens_data else {}
    options = with_sample_shapes(options_for(source.layers, options), surveys)
    net = built if built and built.options == options else build_net(source, options)
    net = with_dialect_advice(lint(net, source), source, weights)
    if opens_data:
        net = with_file_findings(net, surveys, path)
    check = Check(path, source, net, net.ok, net.findings)
    if weights is None:
        return check
    # Weights bring in NumPy, which would double the time that a prototxt takes.
    from caffe_conformance.check.caffemodel import saved_transforms
    from caffe_conformance.check.means import naming_mean_file
    from caffe_conformance.files.caffemodel import read_caffemodel
    from caffe_conformance.net.weights import fit_weights

    stored = naming_mean_file(read_caffemodel(weights, options.dialect), options.dialect)
    check = _with_weights(check, weights, fit_weights(net, stored))
    if any(layer.message.HasField("transform_param") for layer in net.layers):
        return check  # the net prepares its own input
    notes = (replace(note, path=str(weights)) for note in saved_transforms(stored))
    return replace(check, findings=(*check.findings, *notes))


def _check_caffemodel(path: Path, options: NetOptions, weights: Path | None) -> Check:
    from caffe_conformance.check.caffemodel import described_net
    from caffe_conformance.check.means import mean_file_note
    from caffe_conformance.files.caffemodel import read_caffemodel
    from caffe_conformance.files.caffemodel.embedded_net import embedded_net
    from caffe_conformance.net.weights import fit_weights

    if weights is not None:
        flag = option("--weights")
        hint = f"give the prototxt first, and this file as {flag}"
        raise InputError(f"is a weight file, so it cannot take {flag}", path=path, hint=hint)
    model = read_caffemodel(path, options.dialect)
    if note := mean_file_note(model, options.dialect):
        net = Net("", options, (), (), None, ok=True, findings=(note,))
        return Check(path, model.source, net, ok=True, findings=(note,), weights=path)
    source = embedded_net(model, options.dialect)
    net = described_net(model, source, options_for(source.layers, options))
    findings = tuple(replace(finding, path=None) for finding in net.findings)
    loaded = fit_weights(net, replace(model, source=replace(model.source, findings=())))
    return _with_weights(Check(path, source, net, net.ok, findings), path, loaded)


def findings_with_weights(
    findings: Iterable[Finding], loaded: "LoadedWeights"
) -> tuple[Finding, ...]:
    """Weights replace a filler's values, and a layer that they miss has its own warning."""
    kept = (
        finding
        for finding in findings
        if finding.code is not NO_WEIGHT_FILLER
        and not (finding.code is BILINEAR_MIXES_CHANNELS and finding.layer in loaded.arrays)
    )
    return (*kept, *loaded.findings)


def _with_weights(check: Check, path: Path, loaded: "LoadedWeights") -> Check:
    return replace(
        check,
        ok=_all_ok([check.ok, loaded.ok]),
        findings=findings_with_weights(check.findings, loaded),
        weights=path,
        filled_layers=len(loaded.arrays),
    )


def _check_solver(
    path: Path,
    text: str,
    options: NetOptions,
    weights: Path | None,
    samples: Sequence[int],
    *,
    opens_data: bool,
) -> Check:
    solver = read_solver(text, path, options)
    nets = tuple(
        _check_source(net.path, net.source, net.options, weights, opens_data=opens_data)
        for net in solver.nets
    )
    findings = list(solver.findings)
    for used, check in zip(solver.nets, nets, strict=True):
        findings += _sample_coverage(path, solver, used, check.net, samples)
        elsewhere = None if used.path == path else str(used.path)
        findings += [replace(found, path=found.path or elsewhere) for found in check.findings]
    is_net_missing = any(finding.code is NET_NOT_FOUND for finding in findings)
    own_verdict = False if errors_in(solver.findings) else None if is_net_missing else True
    source = NetSource(message_class("NetParameter", options.dialect)(), (), text=text)
    by_preference = sorted(
        (check.net for check in nets), key=lambda n: n.options.phase != options.phase
    )
    return Check(
        path,
        source,
        by_preference[0] if nets else Net("", options, (), (), None, own_verdict, ()),
        _all_ok([own_verdict, *(check.ok for check in nets)]),
        tuple(dict.fromkeys(findings)),
        nets=nets,
    )


def _sample_coverage(
    path: Path, solver: Solver, used: SolverNet, net: Net, samples: Sequence[int]
) -> Iterable[Finding]:
    tests = len(solver.parsed.message.test_iter)
    if samples and (not tests or len(samples) not in (1, tests)) and not solver.findings:
        flag = option("--test-samples")
        hint = f"give {flag} once, or once for each test net" if tests else None
        raise InputError(f"has {counted(tests, 'test net')} to count for", path=path, hint=hint)
    if not samples or used.test_index is None or not net.layers:
        return ()
    wanted = samples[min(used.test_index, len(samples) - 1)]
    return sample_findings(solver, used.test_index, _batch_size(net), wanted)


def _batch_size(net: Net) -> int | None:
    """The first axis of the first data layer, or else of the first layer without bottoms."""
    sources = [layer for layer in net.layers if layer.top_shapes and not layer.bottoms]
    sources.sort(key=lambda layer: layer.type in ("Input", "DummyData", "Parameter"))
    if not sources:
        return None
    if shape := sources[0].top_shapes[0]:
        return shape[0]
    stated = (value for _, value in sources[0].message.ListFields() if hasattr(value, "batch_size"))
    return next((block.batch_size for block in stated), None)


def _all_ok(verdicts: Sequence[bool | None]) -> bool | None:
    return False if False in verdicts else None if None in verdicts else True


def _layer_document(layer: NetLayer) -> dict[str, Any]:
    params = layer.param_shapes
    return {
        "name": layer.name,
        "type": layer.type,
        "bottoms": list(layer.bottoms),
        "tops": list(layer.tops),
        "top_shapes": [_shape_document(shape) for shape in layer.top_shapes],
        "param_shapes": None if params is None else [_shape_document(shape) for shape in params],
    }


def _shape_document(shape: InferredShape) -> list[int | None] | None:
    return None if shape is None else list(shape)
