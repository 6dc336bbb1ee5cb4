"""The keywords that say how a port is run, for `compare` and `test`."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from caffe_conformance.api.calls import by_name, require_choice, require_number
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import option

if TYPE_CHECKING:
    from caffe_conformance.compare.ports import Port, PortSource
    from caffe_conformance.inference.pixels import Pixels


@dataclass(frozen=True, kw_only=True)
class PortOptions:
    runtime: str | None = None
    port_names: Mapping[str, str] | None = None
    channels_last: bool = False
    pixel_order: str | None = None
    timeout: float = 600

    def give_pixels(self, port: "Port", pixels: Mapping[str, "Pixels"]) -> None:
        """`pixels` has the steps from BGR for each input that the port takes as pictures."""
        order = str(self.pixel_order or "bgr").lower()
        require_choice("--pixel-order", order, ("bgr", "rgb"))
        if self.pixel_order and not pixels:
            raise InputError(f"{option('--pixel-order')} needs a port that takes uint8 pictures")
        port.pixels = {name: x.reversed() if order == "rgb" else x for name, x in pixels.items()}

    def opening(self, port: "PortSource") -> AbstractContextManager["Port"]:
        # Starting a worker takes imports that a test without a port should not wait for.
        from caffe_conformance.compare.ports import Naming, open_port

        require_number("--timeout", self.timeout, 0)
        naming = Naming(by_name("--map", self.port_names), self.channels_last)
        return open_port(port, runtime=self.runtime, naming=naming, timeout=self.timeout)
