"""The keywords that say how a port is run, for `compare` and `test`."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from caffe_conformance.api.calls import by_name, require_number

if TYPE_CHECKING:
    from caffe_conformance.compare.ports import Port, PortSource


@dataclass(frozen=True, kw_only=True)
class PortOptions:
    runtime: str | None = None
    port_names: Mapping[str, str] | None = None
    channels_last: bool = False
    timeout: float = 600

    def opening(self, port: "PortSource") -> AbstractContextManager["Port"]:
        # Starting a worker takes imports that a test without a port should not wait for.
        from caffe_conformance.compare.ports import Naming, open_port

        require_number("--timeout", self.timeout, 0)
        naming = Naming(by_name("--map", self.port_names), self.channels_last)
        return open_port(port, runtime=self.runtime, naming=naming, timeout=self.timeout)
