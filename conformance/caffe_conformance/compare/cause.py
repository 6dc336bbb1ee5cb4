"""What is at fault in a port. The report puts it into words."""

from dataclasses import dataclass
from enum import Enum, auto

from caffe_conformance.compare.preparation import Preparation
from caffe_conformance.net.layers.layer_type import ParamRole
from caffe_conformance.net.model import NetLayer
from caffe_conformance.probes.mutants.mutant import Mutant


class CauseKind(Enum):
    # Mistakes in one layer.
    IGNORED_SETTING = auto()
    OTHER_SETTING = auto()
    HIGHER_SETTING = auto()
    LOWER_SETTING = auto()
    LEFT_OUT = auto()
    APPLIED_TWICE = auto()
    SWAPPED_WEIGHTS = auto()
    SWAPPED_WEIGHT_CHANNELS = auto()
    SWAPPED_WEIGHTS_IN_GROUPS = auto()
    REVERSED_INPUT_CHANNELS = auto()
    OTHER_AXIS = auto()  # along which a parameter for each channel is applied
    MUTANT = auto()
    # Changes to what the layers read, or to their result.
    TRANSPOSED_INPUT = auto()
    PREPARED_INPUT = auto()  # which the port shows
    HIDDEN_PREPARATION = auto()
    CONSTANT = auto()
    SIZE_ROUNDED_DOWN = auto()
    CHANNELS_LAST = auto()
    TRANSPOSED = auto()
    REVERSED_CHANNELS = auto()
    REVERSED_SAMPLES = auto()
    FIRST_SAMPLE_REPEATED = auto()
    NEGATED = auto()
    CLIPPED_ABOVE = auto()
    CLIPPED_BELOW = auto()
    MULTIPLIED = auto()
    SHIFTED = auto()
    # Faults that are known in another way than by reproducing the port's values.
    FLOAT16_OVERFLOW = auto()
    FUSED_OPERATORS = auto()
    OUTPUT_FOUND_BY_LAYER_NAME = auto()


@dataclass(frozen=True)
class Cause:
    kind: CauseKind
    layer: NetLayer | None = None
    setting: str | None = None
    value: float | str | None = None  # a number, or a choice as a prototxt spells it
    mutant: Mutant | None = None
    role: ParamRole | None = None  # of the parameter at fault; None for all of the layer's
    merged: NetLayer | None = None  # the next layer, if it has the same mistake
    is_fitted: bool = False  # the value was taken from the port's own values
    is_among_layers: bool = False  # other layers were under suspicion too
    asked_for: tuple[tuple[str, NetLayer], ...] = ()  # outputs, each with the layer that writes it
    blob: str | None = None  # the input that is prepared in another way
    preparation: Preparation | None = None
    errors: tuple[float, float] | None = None  # relative RMS, without that preparation and with it

    @property
    def is_clipping(self) -> bool:
        return self.kind in (CauseKind.CLIPPED_ABOVE, CauseKind.CLIPPED_BELOW)
