"""`cc.Model`. Each method makes the same call as its command, and returns instead of printing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from caffe_conformance.api.calls import Document, File, document_of, like_a_command
from caffe_conformance.api.settings import NetSettings
from caffe_conformance.spec.contract import Unsupported
from caffe_conformance.spec.warning_log import LoggedWarning, log_warnings

if TYPE_CHECKING:
    from caffe_conformance.compare.ports import PortSource
    from caffe_conformance.net.layers.sizes import InferredShape
    from caffe_conformance.spec.contract import Array


class Model:
    """A net and its weights, read once. `path` may also be a solver, for `test` alone.

    A caffemodel as `path` stands for its own net. `settings` are `phase`, `stages`, `level`,
    `data_shapes`, `input_shapes`, `layers`, `params` and `from_blobs`.
    """

    @like_a_command
    def __init__(
        self, path: File, weights: File | None = None, dialect: str = "auto", **settings: Any
    ) -> None:
        from caffe_conformance.api.files import ModelFiles

        self._files = files = ModelFiles(path, weights, NetSettings(dialect=dialect, **settings))
        _ = files.test_nets if files.is_solver else files.net

    def __repr__(self) -> str:
        weights = self._files.weights and str(self._files.weights)
        return f"Model({str(self._files.path)!r}, {weights!r}, {self.dialect!r})"

    @property
    def dialect(self) -> str:
        """The dialect's full name: for `auto`, the one that was chosen."""
        return self._files.options.dialect.name

    @property
    def inputs(self) -> dict[str, InferredShape]:
        """The shapes of the blobs that a caller supplies. What the files leave open is None."""
        return self._files.net.inputs

    @property
    def outputs(self) -> dict[str, InferredShape]:
        """The shapes of the blobs that Caffe calls the net's outputs."""
        net = self._files.whole_net.net
        shapes = net.last_shapes()
        return {name: shapes[name] for name in net.outputs}

    @like_a_command
    def forward(
        self, inputs: Any = None, *, backend: str = "reference", **options: Any
    ) -> dict[str, Array]:
        """Run the net once, and return the last value of every blob, or only of `outputs`.

        `inputs` maps names to arrays, or to paths of arrays, pictures or folders of pictures.
        `options` are `outputs`, `seed`, and for pictures `mean`, `scale` and `channel_order`.
        """
        from caffe_conformance.api.forwarding import forward_blobs

        return forward_blobs(self._files, backend, inputs=inputs, **options)

    @like_a_command
    def predict(self, inputs: Any = None, **options: Any) -> Document:
        """The top classes or the detections: the `forward` command, with its options."""
        from caffe_conformance.api.forwarding import run_prediction
        from caffe_conformance.api.screen import Screen
        from caffe_conformance.inference.render import render_json

        result = run_prediction(self._files, Screen(), inputs=inputs, **options)
        document = document_of(lambda: render_json(result.readouts))
        if result.model.seeded and options.get("seed") is None:
            log_warnings(LoggedWarning("seeded", f"these values come from random {result.drawn}"))
        return document

    @like_a_command
    def compare(self, port: PortSource, inputs: Any = None, **options: Any) -> Document:
        """Find the first layer at which a port differs: the `compare` command, with its options.

        `port` is an ONNX file, a backend, {blob: array}, or a function from inputs to such a dict.
        """
        from caffe_conformance.api.comparing import run_compare
        from caffe_conformance.api.screen import Screen
        from caffe_conformance.compare.render import render_comparison

        result = run_compare(self._files, Screen(), port, inputs=inputs, **options)
        return document_of(lambda: render_comparison(result, "json"))

    @like_a_command
    def export(self, output: File, inputs: Any = None, **options: Any) -> Document:
        """Write an ONNX file and check it: the `export` command, with its options.

        Raises Unsupported for what cannot be written exactly.
        """
        from caffe_conformance.api.exporting import export_document, run_export
        from caffe_conformance.api.screen import Screen

        result = run_export(self._files, Screen(), output, inputs=inputs, **options)
        return export_document(result, output)

    @like_a_command
    def rewrite(self, output: File, inputs: Any = None, **options: Any) -> Document:
        """Write plain deploy files into a folder: the `rewrite` command, with its options.

        Raises Unsupported, and writes nothing, unless they are shown to compute the same.
        """
        from caffe_conformance.api.rewriting import run_rewrite
        from caffe_conformance.api.screen import Screen
        from caffe_conformance.export.rewriting.render import failure, render_rewrite

        result = run_rewrite(self._files, Screen(), output, inputs=inputs, **options)
        if not result.ok:
            raise Unsupported(failure(result))
        return document_of(lambda: render_rewrite(result, "json"))

    @like_a_command
    def test(self, port: PortSource | None = None, **options: Any) -> Document:
        """Run the test net on its data, for Caffe and a port: the `test` command."""
        from caffe_conformance.api.scoring import run_tests
        from caffe_conformance.api.screen import Screen
        from caffe_conformance.scoring.testnet.render import render_json

        results = run_tests(self._files, Screen(), port, **options)
        document = document_of(lambda: render_json(results, is_solver=self._files.is_solver))
        own = (each for result in results for each in result.warnings)
        log_warnings(*(LoggedWarning(each.code, each.message) for each in own))
        return document
