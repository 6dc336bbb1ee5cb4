"""Matrix products on several cores, by threads that sleep while they wait.

BLAS's own threads spin instead, which on a busy machine makes a pass many times slower.
"""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from caffe_conformance.spec.contract import Array

_LEAST_PRODUCTS_EACH = 2**24  # less would not repay the start of a thread


@dataclass
class _BlasSetting:
    """BLAS's threads, which are ours to start while any layer runs. The setting is global."""

    users: int = 0
    threads: list[int] = field(default_factory=list)  # for each BLAS library
    lock: threading.Lock = field(default_factory=threading.Lock)


_blas = _BlasSetting()


@cache
def _libraries() -> list[Any]:
    return list(ThreadpoolController().select(user_api="blas").lib_controllers)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Inside, `matmul` takes as many cores as BLAS was allowed, such as by OMP_NUM_THREADS."""
    with _blas.lock:
        if not _blas.users:
            _blas.threads = [each.get_num_threads() or 1 for each in _libraries()]
            _allow([1] * len(_blas.threads))
        _blas.users += 1
    try:
        yield
    finally:
        with _blas.lock:
            _blas.users -= 1
            if not _blas.users:
                _allow(_blas.threads)
                _blas.threads = []


def _allow(threads: list[int]) -> None:
    for library, count in zip(_libraries(), threads, strict=True):
        if library.get_num_threads() != count:
            library.set_num_threads(count)


def matmul(left: Array, right: Array, out: Array | None = None) -> Array:
    """`np.matmul` of matrices or stacks of them. The threads end with it, so forks stay safe."""
    rows, columns = left.shape[-2], right.shape[-1]
    products = max(left.size * columns, right.size * rows)
    count = min(min(_blas.threads, default=1), products // _LEAST_PRODUCTS_EACH, max(rows, columns))
    if count < 2:
        return np.asarray(np.matmul(left, right, out=out))
    if out is None:
        stack = np.broadcast_shapes(left.shape[:-2], right.shape[:-2])
        out = np.empty((*stack, rows, columns), np.result_type(left, right))
    if rows > columns:
        shares = np.array_split(left, count, -2), [right] * count, np.array_split(out, count, -2)
    else:
        shares = [left] * count, np.array_split(right, count, -1), np.array_split(out, count, -1)
    own, *others = zip(*shares, strict=True)
    with ThreadPoolExecutor(len(others)) as pool:
        waiting = [pool.submit(_multiply, *each) for each in others]
        _multiply(*own)
    for each in waiting:
        each.result()
    return out


def _multiply(left: Array, right: Array, out: Array) -> None:
    with np.errstate(all="ignore"):  # a new thread does not inherit the layer's setting
        np.matmul(left, right, out=out)
