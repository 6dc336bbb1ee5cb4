"""A converted model as a port. It has its own weights, and is given our inputs."""

import itertools
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np

from caffe_conformance.compare.cause import Cause, CauseKind
from caffe_conformance.compare.criteria import Precision
from caffe_conformance.compare.pairing import Shown, first_writes, resolve_names
from caffe_conformance.compare.ports.onnx_graph import (
    GraphInput,
    OnnxGraph,
    copy_with_outputs,
    read_graph,
)
from caffe_conformance.compare.ports.onnx_part import write_part
from caffe_conformance.compare.ports.port import (
    Boundary,
    InputRange,
    Naming,
    Port,
    PortFailed,
    Run,
)
from caffe_conformance.files.access import os_errors_as_input_errors
from caffe_conformance.harness.backends.reply import Reply, ReplyStatus
from caffe_conformance.harness.onnx_runtimes.session import RunFailed, RuntimeSession
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.pixels import Pixels
from caffe_conformance.inference.seeding import holds_indices
from caffe_conformance.net.dataflow import Write, lineage_of
from caffe_conformance.spec.contract import Array, Blobs
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import shape_text

# From ONNX Runtime's messages, which go on for a page.
_TOO_NEW = ("is till opset", "Unsupported model IR version")


@dataclass(eq=False)
class OnnxPort(Port):
    graph: OnnxGraph
    session: RuntimeSession
    folder: Path  # for copies of the model that show inner tensors
    _copies: dict[tuple[str, ...], Path] = field(default_factory=dict)
    _failed_copies: set[Path] = field(default_factory=set)
    _models: dict[Path, Callable[[Blobs], Blobs]] = field(default_factory=dict)
    _part_numbers: Iterator[int] = field(default_factory=itertools.count)

    has_own_weights = True

    def __post_init__(self) -> None:
        self._model(self.graph.path)  # the runtime loads it while the reference runs

    @property
    def precision(self) -> Precision:
        return self.graph.precision

    @property
    def batch_size(self) -> int | None:
        return next((each.shape[0] for each in self.graph.inputs.values() if each.shape), None)

    @property
    def is_calibrated(self) -> bool:
        return self.graph.has_fixed_ranges

    def pixel_inputs(self, model: LoadedNet) -> list[str]:
        wanted = {name: self.graph.inputs[own] for name, own in self._input_names(model).items()}
        return [n for n, x in wanted.items() if x.dtype == np.uint8 and len(x.shape or ()) == 4]

    def input_ranges(self, model: LoadedNet) -> Mapping[str, InputRange]:
        lineage = lineage_of(model.net.layers)
        starts, inputs = first_writes(lineage), self.graph.inputs
        return {
            name: replace(limits, pixels=self.pixels.get(name))
            for name, port_name in self._input_names(model).items()
            if (limits := inputs[port_name].range) and not holds_indices(lineage, starts[name])
        }

    def show(self, runs: Sequence[Run], outputs: Sequence[str] | None = None) -> Iterator[Shown]:
        lineage = lineage_of(runs[0][0].net.layers)
        return self._show(runs, set(lineage.declared_writes()) if outputs is None else ())

    def show_outputs(self, runs: Sequence[Run], also: Collection[Write]) -> Iterator[Shown]:
        return self._show(runs, also)

    def _show(self, runs: Sequence[Run], writes: Collection[Write]) -> Iterator[Shown]:
        # Exposing a tensor stops the fusions around it, so outputs come from the untouched file.
        feeds = [self._feeds(model, inputs) for model, inputs in runs]
        results = [self._outputs(each) for each in feeds]
        inner = self._inner_tensors(runs[0][0], feeds, writes) if writes else [{}] * len(feeds)
        order, names = self.naming.in_caffe_order, self.graph.outputs
        for more, real in zip(inner, results, strict=True):
            yield Shown(
                order({**more, **real}),
                names,
                rerun=order({n: more[n] for n in names if n in more}),
                rerun_cause=Cause(CauseKind.FUSED_OPERATORS),
                float32=self.graph.float32,
            )

    def part(self, run: Run, boundary: Boundary) -> Port | None:
        inner, feeds, inputs = self.graph.inner, self._feeds(*run), self._input_names(run[0])
        shown = self.naming.in_port_order(boundary.shown)
        tensors = {blob: inner.get(name, name) for blob, name in boundary.port_names.items()}
        examples = {tensors[blob]: shown[name] for blob, name in boundary.port_names.items()}
        tensors |= {blob: inputs[n] for blob, n in boundary.net_inputs.items() if n in inputs}
        if not tensors.keys() >= {*boundary.required, boundary.output}:
            return None
        output = tensors.pop(boundary.output)
        given = {name: (examples | feeds)[name] for name in tensors.values()}
        path = self.folder / f"part-{next(self._part_numbers)}.onnx"
        with os_errors_as_input_errors("write", path):
            taken = write_part(self.graph, given, output, path)
        if taken is None or not taken.issuperset(tensors[blob] for blob in boundary.required):
            return None
        usual = {name: values for name, values in (feeds | given).items() if name in taken}

        def compute(blobs: Blobs) -> Blobs:
            ordered = self.naming.in_port_order(blobs)
            with np.errstate(all="ignore"):
                fed = {
                    name: ordered[blob].reshape(given[name].shape).astype(given[name].dtype, "C")
                    for blob, name in tensors.items()
                    if name in taken
                }
            found = self._run(path, usual | fed)
            return self.naming.in_caffe_order({boundary.output: found[output]})

        return _OnnxPart(self.label, Naming(), compute, path)

    def _outputs(self, feeds: Blobs) -> Blobs:
        try:
            tensors = self._run(self.graph.path, feeds)
        except PortFailed as failed:
            if not any(words in failed.reply.message for words in _TOO_NEW):
                raise
            message = (
                f"the model, of opset {self.graph.opset}, is too new for this runtime: upgrade the "
                "runtime, or export the model with an older opset and IR version"
            )
            raise self._refusal(message) from failed
        if absent := [name for name in self.graph.outputs if name not in tensors]:
            raise self._refusal(f"the runtime gives no numbers for the output `{absent[0]}`")
        return {name: tensors[name] for name in self.graph.outputs}

    def _inner_tensors(
        self, model: LoadedNet, feeds: Sequence[Blobs], writes: Collection[Write]
    ) -> Iterable[Blobs]:
        """One run at a time, since they are large and the first may show a fault."""
        known, graph = first_writes(lineage_of(model.net.layers)), self.graph
        names = resolve_names(known, [*graph.outputs, *graph.inner], self.naming.port_names)
        asked = (name for own, name in names.items() if known[own] in writes)
        sources = {name: graph.inner[name] for name in asked if name in graph.inner}
        wanted = tuple(sorted(set(sources.values()).difference(graph.outputs)))
        if not wanted:
            return [{} for _ in feeds]
        sources |= {name: name for name in graph.outputs}
        if wanted not in self._copies:
            self._copies[wanted] = copy = self.folder / f"inner-tensors-{len(self._copies)}.onnx"
            with os_errors_as_input_errors("write", copy):
                copy_with_outputs(graph, wanted, copy)
        return map(partial(self._shown_by, self._copies[wanted], sources), feeds)

    def _shown_by(self, copy: Path, sources: Mapping[str, str], feeds: Blobs) -> Blobs:
        try:
            tensors = self._run(copy, feeds) if copy not in self._failed_copies else {}
        except PortFailed:  # the outputs still give a verdict, and the rest is listed as not shown
            self._failed_copies.add(copy)
            return {}
        return {name: tensors[source] for name, source in sources.items() if source in tensors}

    def _model(self, path: Path) -> Callable[[Blobs], Blobs]:
        if path not in self._models:
            files = (path, *(path.parent / name for name in self.graph.data_files))
            size = sum(each.stat().st_size for each in files if each.is_file())
            self._models[path] = self.session.model(path, size)
        return self._models[path]

    def _run(self, path: Path, feeds: Blobs) -> Blobs:
        try:
            return self._model(path)(feeds)
        except RunFailed as failed:
            raise PortFailed(self.label, failed.reply) from None

    def _input_names(self, model: LoadedNet) -> dict[str, str]:
        """The port's name for each of the net's inputs that it takes."""
        offered, given = self.graph.inputs, self.naming.port_names
        names = resolve_names(
            model.inputs, offered, {n: given[n] for n in model.inputs if n in given}
        )
        lineage = lineage_of(model.net.layers)
        starts, others = first_writes(lineage), [name for name in model.inputs if name not in names]
        if len(others) > 1:  # a port for inference takes no labels
            others = [name for name in others if not holds_indices(lineage, starts[name])]
        unpaired = [name for name in offered if name not in names.values()]
        return names | ({others[0]: unpaired[0]} if len(others) == len(unpaired) == 1 else {})

    def _feeds(self, model: LoadedNet, inputs: Blobs) -> dict[str, Array]:
        names = {port_name: name for name, port_name in self._input_names(model).items()}
        arrays, feeds = self.naming.in_port_order(inputs), {}
        for name, wanted in self.graph.inputs.items():
            if name not in names:
                raise self._refusal(
                    f"the model's input `{name}` is none of the net's ({', '.join(inputs)}): "
                    f"pair it with {option('--map', {'BLOB': name})}"
                )
            array = arrays[names[name]]
            if pixels := self.pixels.get(names[name]):
                array = self._picture(pixels, inputs[names[name]], wanted)
            if wanted.shape is not None and not _fits(array, wanted.shape):
                raise self._refusal(
                    f"the model's input `{name}` is {shape_text(wanted.shape)} and the net's is "
                    f"{shape_text(array.shape)}: convert the model at that size, or pass "
                    f"{option('--channels-last', True)} if its channels come last"
                )
            with np.errstate(all="ignore"):
                feeds[name] = array.astype(wanted.dtype, order="C")
            if wanted.dtype.kind != "f" and not np.array_equal(feeds[name], array):
                raise self._refusal(
                    f"the model's input `{name}` is {wanted.dtype}, which cannot hold the values "
                    f"of `{names[name]}`: give whole numbers in its range, so that both sides "
                    "read the same input"
                )
        return feeds

    def _picture(self, pixels: Pixels, blob: Array, wanted: GraphInput) -> Array:
        if (found := pixels.from_blob(blob)) is None:
            raise self._refusal(
                f"the model's input is uint8, which cannot hold the values of `{pixels.name}`: no "
                f"picture gives them with {pixels}"
            )
        is_last = self.naming.channels_last or (wanted.shape or ())[3:] == blob.shape[1:2]
        return found.transpose(0, 2, 3, 1) if is_last else found

    def _refusal(self, message: str) -> PortFailed:
        return PortFailed(self.label, Reply.without_answer(ReplyStatus.UNSUPPORTED, message))


@dataclass(eq=False)
class _OnnxPart(Port):
    compute: Callable[[Blobs], Blobs]
    path: Path

    @property
    def precision(self) -> Precision:
        return read_graph(self.path).precision

    def show(self, runs: Sequence[Run], outputs: Sequence[str] | None = None) -> list[Shown]:  # noqa: ARG002
        return [Shown(self.compute(inputs), names_are_blobs=True) for _, inputs in runs]


def started_runtime(runtime: str, timeout: float = 600) -> AbstractContextManager[RuntimeSession]:
    """It starts while the caller does other work."""
    return closing(RuntimeSession(runtime, timeout))


@contextmanager
def open_onnx_port(path: str, runtime: str, naming: Naming, timeout: float) -> Iterator[OnnxPort]:
    with started_runtime(runtime, timeout) as session, tempfile.TemporaryDirectory() as folder:
        graph = read_graph(Path(path))
        yield OnnxPort(f"{path} on {session.title}", naming, graph, session, Path(folder))


def _fits(array: Array, sizes: Sequence[int | None]) -> bool:
    pairs = zip(sizes, array.shape, strict=False)
    return array.ndim == len(sizes) and all(size in (None, actual) for size, actual in pairs)
