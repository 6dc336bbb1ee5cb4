"""The file while it is checked, in a hidden folder beside the place where it will go."""

import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from caffe_conformance.compare.ports.onnx_file import OnnxPort
from caffe_conformance.compare.ports.onnx_graph import read_graph
from caffe_conformance.compare.ports.port import Naming, Port
from caffe_conformance.export.converter.conversion import Conversion
from caffe_conformance.export.converter.graph import ConvertedGraph
from caffe_conformance.export.converter.onnx_file import write_model
from caffe_conformance.export.pixels import taking_pixels
from caffe_conformance.export.reduced.float16 import in_float16, trial_inputs
from caffe_conformance.export.reduced.int8 import in_int8
from caffe_conformance.export.reduced.movement import measure
from caffe_conformance.export.reduced.samples import Samples
from caffe_conformance.export.result import Export
from caffe_conformance.export.verification import verify
from caffe_conformance.files.access import os_errors_as_input_errors, publish
from caffe_conformance.files.output_kinds import EXPORTED_MODEL, external_data_of
from caffe_conformance.files.overwriting import require_replaceable
from caffe_conformance.harness.onnx_runtimes.session import RuntimeSession
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.inference.pixels import Pixels
from caffe_conformance.spec.contract import Blobs
from caffe_conformance.spec.progress import step
from caffe_conformance.spec.text import counted


@dataclass(eq=False)
class ModelDraft:
    """Each step writes the file anew, and returns the export with what that step has shown."""

    file: Path
    target: Path
    model: LoadedNet
    conversion: Conversion
    sessions: Sequence[RuntimeSession]
    inputs: Blobs
    pixels: Mapping[str, Pixels]
    seed: int
    on_check: Callable[[Export], object]
    _data: Path | None = None

    def in_float32(self, export: Export) -> Export:
        return self._verified(self._written(export, self.conversion.graph))

    @step("making it float16")
    def in_float16(self, export: Export) -> Export:
        feeds = trial_inputs(self.model, self.inputs, self.pixels, self.seed)
        with os_errors_as_input_errors("write", self.target):
            graph, notes = in_float16(self.conversion.graph, feeds, self._scratch())
        return self._verified(self._written(export, graph, notes))

    @step("making it int8")
    def in_int8(self, export: Export, samples: Samples) -> Export:
        with os_errors_as_input_errors("write", self.target):
            graph, notes = in_int8(self.conversion.graph, samples.calibrating, self._scratch())
        notes.append(f"calibrated on {counted(samples.counts[0], samples.noun)}")
        export = self._written(export, graph, notes)
        measurements = measure(self.model, list(self._ports()), graph.output_names, samples)
        return replace(export, measurements=measurements)

    def publish(self) -> tuple[Path, ...]:
        target = self.target.resolve()
        external = {} if self._data is None else {target.with_name(self._data.name): self._data}
        for name, file in external.items():
            publish(file, name, external_data_of(target))
        publish(self.file, self.target, EXPORTED_MODEL)
        return (self.target, *external)

    def _verified(self, export: Export) -> Export:
        for each in verify(self.model, self.conversion, self._ports(), self.inputs, self.seed):
            export = replace(export, verifications=(*export.verifications, each))
            self.on_check(export)
            if export.has_failed:
                break
        return export

    def _ports(self) -> Iterator[Port]:
        """The draft's path would mean nothing to the user, so it is not in a label."""
        written = read_graph(self.file)
        # All are made at once, so that each runtime loads the file while another is checked.
        ports = [
            OnnxPort(each.title, Naming(), written, each, self._scratch(), pixels=self.pixels)
            for each in self.sessions
        ]
        for port in ports:
            yield port
            shutil.rmtree(port.folder)  # its copies of the model may be large

    @step("writing the file")
    def _written(self, export: Export, graph: ConvertedGraph, notes: Sequence[str] = ()) -> Export:
        graph = taking_pixels(graph, self.model, self.pixels)
        with os_errors_as_input_errors("write", self.target):
            self._data = write_model(graph, self.file, export.metadata)
        if self._data:
            beside = self.target.resolve().with_name(self._data.name)
            require_replaceable(beside, external_data_of(self.target))
        return replace(export, graph=graph, notes=(*export.notes, *notes))

    def _scratch(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.file.parent))


@contextmanager
def draft_file(path: Path) -> Iterator[Path]:
    """A place in a hidden folder beside the file, so that external data has its final name."""
    target = path.resolve()
    with os_errors_as_input_errors("write", path):
        target.parent.mkdir(parents=True, exist_ok=True)
        folder = tempfile.TemporaryDirectory(prefix=".export-", dir=target.parent)
    with folder:
        # `compare` knows a model by its suffix.
        yield Path(folder.name, f"{target.name.removesuffix('.onnx')}.onnx")
