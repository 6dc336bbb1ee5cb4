"""Inputs full of ties, and a way to compare results bit for bit."""

import numpy as np

from caffe_backends.cython import Cython
from caffe_backends.reference import Reference
from caffe_backends.vectorized import Vectorized

BACKENDS = {"reference": Reference, "vectorized": Vectorized, "cython": Cython}
DIALECTS = ("caffe-1.0", "caffe-master")
AWKWARD = (np.nan, np.inf, -np.inf, 0.0, -0.0, 1e-45)


def tied_batch(seed, shape, axis=1, dtype=np.float32, awkward=()):
    """Scores with few distinct values, and labels of which about half are near the top."""
    random = np.random.default_rng(seed)
    scores = random.integers(0, 2 * shape[axis] + 1, shape).astype(dtype)
    guesses = scores.argmax(axis)
    labels = np.where(
        random.random(guesses.shape) < 0.5, guesses, random.integers(0, shape[axis], guesses.shape)
    )
    if awkward:
        odd = random.random(shape) < min(0.3, 2 / shape[axis])
        scores[odd] = random.choice(awkward, np.count_nonzero(odd))
    return scores, labels


def bits(result):
    top = result.per_class
    per_class = None if top is None else (top.dtype, top.tobytes())
    return repr(result.accuracy), per_class, result.hits, result.count
