"""`compare` and `Model.compare`. The keywords are the fields of InputFiles and the records here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from caffe_conformance.api.calls import require_choice, require_number, take
from caffe_conformance.api.files import ModelFiles
from caffe_conformance.api.ports import PortOptions
from caffe_conformance.api.screen import Screen
from caffe_conformance.compare.comparison import compare
from caffe_conformance.compare.criteria import DEFAULT_RTOL, Criteria, Precision
from caffe_conformance.compare.ports import PortSource
from caffe_conformance.compare.result import Comparison
from caffe_conformance.inference.engine.products import one_blas_thread
from caffe_conformance.inference.input_files import InputFiles
from caffe_conformance.inference.named_values import named_values
from caffe_conformance.inference.pixels import pixels_for
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.progress import step
from caffe_conformance.spec.text import listed
from caffe_conformance.spec.warning_log import LoggedWarning

PRECISIONS = ("auto", *map(str, Precision))


@dataclass(frozen=True, kw_only=True)
class CompareOptions:
    outputs: Sequence[str] = ()
    seed: int = 0
    precision: str = "auto"
    rtol: float = DEFAULT_RTOL
    atol: float = Criteria.absolute
    squeeze: bool = False

    def __post_init__(self) -> None:
        require_number("--seed", self.seed, 0, whole=True)
        require_number("--rtol", self.rtol, 0)
        require_number("--atol", self.atol, 0)
        require_choice("--precision", self.precision, PRECISIONS)

    @property
    def criteria(self) -> Criteria:
        # A tolerance of the user's own is meant value by value, whatever the port's precision.
        inferred = Precision.FLOAT32 if self.rtol != DEFAULT_RTOL else None
        precision = inferred if self.precision == "auto" else Precision(self.precision)
        return Criteria(float(self.rtol), float(self.atol), self.squeeze, precision)


@step("comparing")
@one_blas_thread()
def run_compare(files: ModelFiles, screen: Screen, port: PortSource, **keywords: Any) -> Comparison:
    input_files, port_options = take(InputFiles, keywords), take(PortOptions, keywords)
    options = CompareOptions(**keywords)
    wanted = named_values(files.net, files.output_names(options.outputs))
    with port_options.opening(port) as opened:
        pixels = pixels_for(files.net, opened.pixel_inputs(files.net), input_files.steps)
        port_options.give_pixels(opened, pixels)
        input_files = input_files.for_pixels(files.net) if pixels else input_files
        inputs, blobs = input_files.read(files.net), list(wanted.blobs.values())
        comparison = compare(wanted.model, opened, inputs, options.criteria, blobs, options.seed)
    screen.warn_of_files(comparison.model)
    if comparison.ok is False and "weights" in comparison.model.seeded and not opened.runs_any_net:
        message = f"the weights were seeded; give {option('--weights')}: those that the port has"
        screen.warn(LoggedWarning("seeded-weights", message))
    differs = any(row.verdict.differs for row in comparison.rows)
    for each in opened.pixels.values() if differs else ():
        flags = listed([option("--mean"), option("--scale"), option("--channel-order")])
        message = (
            f"the port takes raw pixels, and Caffe's `{each.name}` was made from them with {each}; "
            f"if the first layer differs, the port does otherwise ({flags} set Caffe's side)"
        )
        screen.warn(LoggedWarning("pixel-steps", message))
    return comparison
