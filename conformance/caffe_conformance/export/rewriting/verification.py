"""Running `compare` between the original net and the rewritten files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from caffe_conformance.compare.comparison import compare
from caffe_conformance.compare.pairing import Shown
from caffe_conformance.compare.ports.port import Boundary, Naming, Port, PortFailed, Run
from caffe_conformance.compare.result import Comparison
from caffe_conformance.harness.backends.reply import Reply, ReplyStatus
from caffe_conformance.inference.engine.inputs import blob_names
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.spec.contract import Blobs, Rejected, Unsupported


@dataclass(eq=False)
class _RewrittenPort(Port):
    """A blob that both nets have must hold the same last value in both."""

    model: LoadedNet

    def part(self, run: Run, boundary: Boundary) -> Port | None:  # noqa: ARG002
        blobs = blob_names(self.model.net)
        return self if all(name in blobs for name in boundary.required) else None

    def show(self, runs: Sequence[Run], outputs: Sequence[str] | None = None) -> Iterator[Shown]:
        own = set(blob_names(self.model.net))
        for original, inputs in runs:
            names = outputs or [name for name in blob_names(original.net) if name in own]
            try:
                yield Shown(self.model.forward(inputs, names), names_are_blobs=True)
            except (Rejected, Unsupported) as error:
                reply = Reply(ReplyStatus.REJECTED, message=str(error))
                raise PortFailed(self.label, reply) from error


def verify(
    original: LoadedNet, rewritten: LoadedNet, outputs: Sequence[str], inputs: Blobs, seed: int
) -> Iterator[Comparison]:
    """On the user's inputs, and then on seeded ones."""
    port = _RewrittenPort("the rewritten net", Naming(), rewritten)
    # Without a weight file, `compare` would draw weights of its own.
    check = original.check
    original = replace(original, check=replace(check, weights=check.weights or check.path))
    if inputs:
        yield compare(original, port, inputs, outputs=outputs)
    yield compare(original, port, outputs=outputs, seed=seed)
