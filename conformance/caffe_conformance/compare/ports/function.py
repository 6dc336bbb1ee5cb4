"""A Python function from inputs to blobs as a port. It runs in this process."""

import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from caffe_conformance.compare.pairing import Shown
from caffe_conformance.compare.ports.port import Port, PortFailed, Run
from caffe_conformance.harness.backends.answers import read_blobs
from caffe_conformance.harness.backends.reply import Malformed, Reply, ReplyStatus
from caffe_conformance.spec.contract import Array, Blobs

Function: TypeAlias = Callable[[dict[str, Array]], Mapping[str, Any]]


@dataclass(eq=False)
class FunctionPort(Port):
    function: Function

    has_own_weights = True

    def show(self, runs: Sequence[Run], outputs: Sequence[str] | None = None) -> Iterator[Shown]:  # noqa: ARG002
        names = self.naming.port_names
        for _, inputs in runs:
            ordered = self.naming.in_port_order(inputs)
            # The function may work in place, and the reference reads these inputs after it.
            copies = {names.get(name, name): np.array(x, order="C") for name, x in ordered.items()}
            yield Shown(self.naming.in_caffe_order(self._call(copies)))

    def _call(self, inputs: dict[str, Array]) -> Blobs:
        try:
            return read_blobs(self.function(inputs), "the result")
        except Malformed as error:
            raise PortFailed(self.label, Reply(ReplyStatus.ERROR, message=str(error))) from None
        except Exception as error:
            trace = "".join(traceback.format_tb(error.__traceback__)[1:])
            message = f"{type(error).__name__}: {error}".removesuffix(": ")
            reply = Reply.without_answer(ReplyStatus.ERROR, message, trace)
            raise PortFailed(self.label, reply) from error
