"""How close a port has to be."""

from dataclasses import dataclass
from enum import StrEnum

DEFAULT_RTOL = 1e-3


class Precision(StrEnum):
    """The narrowest numbers that a port computes with, from the finest to the coarsest."""

    FLOAT32 = "float32"
    FLOAT16 = "float16"
    BFLOAT16 = "bfloat16"
    INT8 = "int8"


@dataclass(frozen=True)
class Criteria:
    relative: float = DEFAULT_RTOL
    absolute: float = 0.0
    squeeze: bool = False  # axes of size 1 do not count
    precision: Precision | None = None  # None: the port's own

    @property
    def is_reduced(self) -> bool:
        """Whether blobs are judged as a whole, and not value by value."""
        return self.precision not in (None, Precision.FLOAT32)

    @property
    def strictness(self) -> float:
        """Below 1, the user allows less than the default, so rounding may explain less too."""
        return min(1.0, self.relative / DEFAULT_RTOL)
