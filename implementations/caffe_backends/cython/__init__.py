"""The Accuracy layer on a compiled kernel, which counts rivals in one pass over the scores."""

import os

import numpy as np

from caffe_conformance.spec.accuracy import Batch, accept, label_out_of_range, result_of
from caffe_conformance.spec.contract import AccuracyRequest, AccuracyResult, Array, Unavailable
from caffe_conformance.spec.dialects import CAFFE_1_0, CAFFE_MASTER, TieRule
from caffe_conformance.spec.score_blocks import IGNORED, Block, blocks

# Starting a thread takes about as long as ranking a fifth of this many.
_SCORES_PER_THREAD = 2**20


class Cython:
    """By default it uses the best instruction set, and as many cores as the input is worth."""

    name = "cython"
    dialects = (CAFFE_1_0.name, CAFFE_MASTER.name)

    def __init__(self, *, threads: int | None = None, instruction_set: str | None = None) -> None:
        try:
            from caffe_backends.cython import binding
        except ImportError as error:
            raise Unavailable(
                "the `cython` backend's kernel is not built: install GCC or Clang, "
                f"then install caffe-conformance again ({error})"
            ) from error
        self.instruction_sets = binding.instruction_sets()
        self.instruction_set = instruction_set or self.instruction_sets[0]
        if self.instruction_set not in self.instruction_sets:
            known = " and ".join(self.instruction_sets)
            raise Unavailable(f"the kernel has no `{instruction_set}` path here, only {known}")
        self._kernel = binding.Kernel(self.instruction_set)
        self._score_types, self._label_types = binding.SCORE_TYPES, binding.LABEL_TYPES
        self._threads = threads

    def accuracy(self, request: AccuracyRequest) -> AccuracyResult:
        batch = accept(request)
        layout = batch.layout
        by_class = np.zeros((layout.classes, 2), np.int64) if request.per_class else None
        hits, count = self._count_in_place(batch, by_class) or self._count_copies(batch, by_class)
        if by_class is None:
            return result_of(layout, hits, count)
        return result_of(layout, hits, count, by_class[:, 1], by_class[:, 0] + by_class[:, 1])

    def rivals(self, block: Block, rule: TieRule) -> Array:
        rivals = np.zeros(block.labels.shape, np.int32)
        self._score_block(block, rule, 0, None, rivals)
        return rivals

    def read(self, array: Array) -> int:
        """Add up a contiguous array's words on the same threads: the limit for any kernel."""
        return self._kernel.read(array, self.threads_for(array.size))

    def threads_for(self, score_count: int) -> int:
        if self._threads is not None:
            return self._threads
        worth = score_count // _SCORES_PER_THREAD
        return min(worth, _available_cores()) if worth > 1 else 1

    def _count_in_place(self, batch: Batch, by_class: Array | None) -> tuple[int, int] | None:
        """Hits and count, or None if the kernel cannot read these arrays where they lie."""
        scores, labels, layout = batch
        axis, outer, classes, inner, top_k, ignore_label, rule, _, _ = layout
        if scores.dtype not in self._score_types or labels.dtype not in self._label_types:
            return None
        if not scores.flags.c_contiguous:
            # Moving the class axis keeps the positions in order. It straightens a Fortran-order
            # matrix, or a channels-last array seen as N x C x H x W.
            if np.moveaxis(scores, axis, 0).flags.c_contiguous:
                scores, outer, inner = np.moveaxis(scores, axis, 0), 1, outer * inner
            else:
                scores, outer, inner = np.moveaxis(scores, axis, -1), outer * inner, 1
        if not (classes and _is_plain(scores) and _is_plain(labels)):
            return None
        threads = self.threads_for(scores.size)
        hits, count, bad = self._kernel.score(
            scores,
            labels,
            outer,
            classes,
            inner,
            rule,
            top_k,
            ignore_label,
            threads,
            by_class,
            None,
        )
        if bad is not None:
            raise label_out_of_range(batch, bad)
        return hits, count

    def _count_copies(self, batch: Batch, by_class: Array | None) -> tuple[int, int]:
        hits = count = 0
        for block in blocks(batch):
            more = self._score_block(block, batch.layout.rule, batch.layout.top_k, by_class, None)
            hits, count = hits + more[0], count + more[1]
        return hits, count

    def _score_block(
        self, block: Block, rule: TieRule, top_k: int, by_class: Array | None, rivals: Array | None
    ) -> tuple[int, int]:
        outer, classes, inner = block.scores.shape
        if classes == 0:  # every label is ignored, or the block would have been refused
            return 0, 0
        dtype = block.scores.dtype
        if dtype not in self._score_types:
            dtype = np.promote_types(dtype, np.float32)  # exact for integers of up to 32 bits
        scores = np.require(block.scores, dtype, ["C_CONTIGUOUS", "ALIGNED"])
        threads = self.threads_for(scores.size)
        hits, count, _ = self._kernel.score(
            scores,
            block.labels,
            outer,
            classes,
            inner,
            rule,
            top_k,
            IGNORED,
            threads,
            by_class,
            rivals,
        )
        return hits, count


def _is_plain(array: Array) -> bool:
    flags = array.flags
    return flags.c_contiguous and flags.aligned


def _available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
