from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

SCORE_TYPES: Mapping[np.dtype[Any], int]
LABEL_TYPES: Mapping[np.dtype[Any], int]

def instruction_sets() -> tuple[str, ...]: ...

class Kernel:
    def __init__(self, name: str) -> None: ...
    def score(
        self,
        scores: NDArray[Any],
        labels: NDArray[Any],
        outer: int,
        classes: int,
        inner: int,
        rule: str,
        top_k: int,
        ignore_label: int | None,
        threads: int,
        by_class: NDArray[np.int64] | None,
        rivals: NDArray[np.int32] | None,
    ) -> tuple[int, int, int | None]: ...
    def read(self, array: NDArray[Any], threads: int) -> int: ...
