"""The file while it is checked, in a hidden folder beside the place where it will go."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from caffe_conformance.compare.ports.onnx_file import OnnxPort
from caffe_conformance.compare.ports.onnx_graph import read_graph
from caffe_conformance.compare.ports.port import Naming
from caffe_conformance.export.converter.conversion import Conversion
from caffe_conformance.export.converter.onnx_file import write_model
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
from caffe_conformance.spec.contract import Blobs
from caffe_conformance.spec.text import counted


@dataclass(eq=False)
class Draft:
    """Each step writes the file anew, and returns the export with what that step has shown."""

    file: Path
    target: Path
    model: LoadedNet
    conversion: Conversion
    sessions: Sequence[RuntimeSession]
    inputs: Blobs
    seed: int
    _data: Path | None = None

    def verified(self, export: Export) -> Export:
        self._write(export)
        checks = verify(
            self.model, self.conversion, self.file, self.sessions, self.inputs, self.seed
        )
        for each in checks:
            export = replace(export, verifications=(*export.verifications, each))
            if export.has_failed:
                break
        return export

    def in_float16(self, export: Export) -> Export:
        feeds = trial_inputs(self.model, self.inputs, self.seed)
        with os_errors_as_input_errors("write", self.target):
            graph, notes = in_float16(self.conversion.graph, feeds, self._scratch())
        return self.verified(replace(export, graph=graph, notes=(*export.notes, *notes)))

    def in_int8(self, export: Export, samples: Samples) -> Export:
        with os_errors_as_input_errors("write", self.target):
            graph, notes = in_int8(self.conversion.graph, samples.calibrating, self._scratch())
        notes.append(f"calibrated on {counted(samples.counts[0], samples.noun)}")
        export = replace(export, graph=graph, notes=(*export.notes, *notes))
        self._write(export)
        written, folder = read_graph(self.file), self._scratch()
        ports = [OnnxPort(each.title, Naming(), written, each, folder) for each in self.sessions]
        return replace(export, measurements=measure(self.model, ports, graph.output_names, samples))

    def publish(self) -> tuple[Path, ...]:
        target = self.target.resolve()
        external = {} if self._data is None else {target.with_name(self._data.name): self._data}
        for name, file in external.items():
            publish(file, name, external_data_of(target))
        publish(self.file, self.target, EXPORTED_MODEL)
        return (self.target, *external)

    def _write(self, export: Export) -> None:
        with os_errors_as_input_errors("write", self.target):
            self._data = write_model(export.graph, self.file, export.metadata)
        if self._data:
            beside = self.target.resolve().with_name(self._data.name)
            require_replaceable(beside, external_data_of(self.target))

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
