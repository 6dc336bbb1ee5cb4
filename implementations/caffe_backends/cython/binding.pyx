# cython: language_level=3, auto_pickle=False
"""Hands arrays to the C kernel, and releases the GIL while it runs."""

from cpython.buffer cimport PyBUF_SIMPLE, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.stdint cimport int32_t, int64_t, uint32_t

import numpy as np

cdef extern from "kernel/kernel.h" nogil:
    ctypedef enum Rule:
        HIGHER_INDEX_WINS, AGAINST_LABEL, LOWER_INDEX_WINS, FOR_LABEL
    ctypedef enum Type:
        FLOAT32, FLOAT64, LONG_DOUBLE, UINT8, INT32, INT64, UINT64
    ctypedef struct Batch:
        const void *scores
        const void *labels
        Type score_type, label_type
        int64_t outer, inner
        int32_t classes, top_k
        bint has_ignore_label
        int32_t ignore_label
        Rule rule
    ctypedef struct Totals:
        int64_t hits, count, first_bad_label
        int64_t *by_class
        int32_t *rivals
    ctypedef struct InstructionSet
    const int64_t NO_BAD_LABEL
    const InstructionSet *instruction_set(int index)
    const char *instruction_set_name(const InstructionSet *set)
    bint score_batch(const Batch *batch, const InstructionSet *set, int threads, Totals *totals)
    uint32_t read_words(const uint32_t *, int64_t count, const InstructionSet *set, int threads)

cdef dict RULES = {
    "higher-index-wins": HIGHER_INDEX_WINS,
    "against-label": AGAINST_LABEL,
    "lower-index-wins": LOWER_INDEX_WINS,
    "for-label": FOR_LABEL,
}
SCORE_TYPES = {
    np.dtype(np.longdouble): LONG_DOUBLE,
    np.dtype(np.float32): FLOAT32,
    np.dtype(np.float64): FLOAT64,
    np.dtype(np.int64): INT64,
    np.dtype(np.uint64): UINT64,
}
LABEL_TYPES = {
    np.dtype(np.float32): FLOAT32,
    np.dtype(np.float64): FLOAT64,
    np.dtype(np.uint8): UINT8,
    np.dtype(np.int32): INT32,
    np.dtype(np.int64): INT64,
}


def instruction_sets():
    """The names of those that this processor runs, fastest first."""
    names = []
    while instruction_set(len(names)) != NULL:
        names.append(instruction_set_name(instruction_set(len(names))).decode())
    return tuple(names)


cdef class Memory:
    """A C-contiguous array's bytes, which stay put while this object lives."""

    cdef Py_buffer view

    def __dealloc__(self):
        PyBuffer_Release(&self.view)


cdef Memory memory_of(array, int64_t size, int flags):
    cdef Memory memory = Memory.__new__(Memory)
    PyObject_GetBuffer(array, &memory.view, flags)
    if memory.view.len != size:
        raise ValueError(f"the kernel needs an array of {size} bytes")
    return memory


cdef class Kernel:
    """The kernel for one instruction set. Arrays must be aligned and C-contiguous."""

    cdef const InstructionSet *chosen

    def __cinit__(self, name):
        self.chosen = instruction_set(instruction_sets().index(name))

    def score(
        self,
        scores,
        labels,
        int64_t outer,
        int32_t classes,
        int64_t inner,
        rule,
        int32_t top_k,
        ignore_label,
        int threads,
        by_class,
        rivals,
    ):
        """Returns hits, count and the position of the first bad label, or None for it."""
        cdef int64_t score_size = scores.itemsize, label_size = labels.itemsize
        cdef int64_t positions = outer * inner
        cdef Memory score_memory = memory_of(scores, positions * classes * score_size, PyBUF_SIMPLE)
        cdef Memory label_memory = memory_of(labels, positions * label_size, PyBUF_SIMPLE)
        cdef Batch batch = Batch(
            scores=score_memory.view.buf,
            labels=label_memory.view.buf,
            score_type=SCORE_TYPES[scores.dtype],
            label_type=LABEL_TYPES[labels.dtype],
            outer=outer,
            inner=inner,
            classes=classes,
            top_k=top_k,
            has_ignore_label=ignore_label is not None,
            ignore_label=ignore_label or 0,
            rule=RULES[rule],
        )
        cdef Totals totals = Totals(0, 0, NO_BAD_LABEL, NULL, NULL)
        if classes < 1 or threads < 1:
            raise ValueError("the kernel needs a class and a thread")
        cdef Memory class_memory, rival_memory
        if by_class is not None:
            class_memory = memory_of(by_class, 2 * sizeof(int64_t) * classes, PyBUF_WRITABLE)
            totals.by_class = <int64_t *>class_memory.view.buf
        if rivals is not None:
            rival_memory = memory_of(rivals, sizeof(int32_t) * positions, PyBUF_WRITABLE)
            totals.rivals = <int32_t *>rival_memory.view.buf
        cdef bint finished
        with nogil:
            finished = score_batch(&batch, self.chosen, threads, &totals)
        if not finished:
            raise MemoryError
        bad = None if totals.first_bad_label == NO_BAD_LABEL else totals.first_bad_label
        return totals.hits, totals.count, bad

    def read(self, array, int threads):
        """The sum of the array's 32-bit words, modulo 2^32."""
        cdef Memory memory = memory_of(array, array.nbytes, PyBUF_SIMPLE)
        cdef const uint32_t *words = <const uint32_t *>memory.view.buf
        cdef uint32_t total
        with nogil:
            total = read_words(words, memory.view.len // 4, self.chosen, max(threads, 1))
        return total
