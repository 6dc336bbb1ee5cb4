"""The keywords that say how a net is set up. Each is also an option of the commands."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from caffe_conformance.api.calls import File, by_name, require_number, several
from caffe_conformance.spec.contract import PHASES, DataShapes
from caffe_conformance.spec.dialects import AUTO, CAFFE_1_0
from caffe_conformance.spec.limits import INT_MAX
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.text import unknown_name

if TYPE_CHECKING:
    from caffe_conformance.check.auto import Choice


@dataclass(frozen=True, kw_only=True)
class NetSettings:
    dialect: str = AUTO
    layers: Sequence[File | type] = ()  # files that define layer types, or the classes themselves
    phase: str = "TEST"
    stages: Sequence[str] = ()
    level: int = 0
    data_shapes: DataShapes | None = None
    input_shapes: Mapping[str, Sequence[int]] | None = None
    params: File | Mapping[str, Any] | None = None  # weights that an application assigns in code
    from_blobs: Sequence[str] = ()  # inner blobs at which the net starts

    @property
    def state(self) -> NetOptions:
        """All but the dialect, which may depend on the files."""
        if str(self.phase).upper() not in PHASES:
            raise unknown_name("phase", str(self.phase), PHASES)
        require_number("--level", self.level, -INT_MAX - 1, INT_MAX, whole=True)
        return replace(
            NetOptions(CAFFE_1_0, self.phase.upper(), several(self.stages), self.level),
            data_shapes=by_name("--data-shape", self.data_shapes),
            input_shapes=by_name("--input-shape", self.input_shapes),
        )

    def chosen_for(self, net: Path, weights: Path | None) -> tuple[NetOptions, "Choice"]:
        """The options for these files, and what `auto` found."""
        from caffe_conformance.check.auto import choose_dialect

        # With `from_blobs`, a shape may be given for a blob that is no input of the whole net.
        state = replace(self.state, input_shapes={}) if self.from_blobs else self.state
        choice = choose_dialect(self.dialect, net, weights, state, several(self.layers))
        return replace(self.state, dialect=choice.dialect), choice
