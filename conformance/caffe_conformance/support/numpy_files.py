"""What every reader of users' .npy and .npz files has to refuse. Nothing is ever unpickled."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError
from typing import Any

import numpy as np

from caffe_conformance.support.errors import InputError
from caffe_conformance.support.files import os_errors_as_input_errors

# NumPy evaluates a header as Python, so a damaged one fails in many ways.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError),
    *(ValueError, TypeError, OverflowError, SyntaxError, TokenError),
)


@contextmanager
def reading_numpy(path: Path, kind: str) -> Iterator[None]:
    """Turn a missing or damaged file into an error that names it."""
    with os_errors_as_input_errors("read", path):
        try:
            yield
        except InputError:
            raise
        except _DAMAGE as error:
            raise InputError(f"not a readable {kind} file: {error}", path=path) from error


def require_real(dtype: np.dtype[Any], path: Path, subject: str = "it") -> None:
    if dtype.hasobject:
        message = f"{subject} holds pickled Python objects, which are never loaded"
        raise InputError(message, path=path, hint="save an array of numbers")
    if dtype.kind not in "biuf":
        raise InputError(f"{subject} holds values of type {dtype}, not real numbers", path=path)


def map_npy(path: Path) -> np.ndarray[Any, np.dtype[Any]]:
    with reading_numpy(path, ".npy"):
        array = np.lib.format.open_memmap(path, mode="r")
    require_real(array.dtype, path)
    return array
