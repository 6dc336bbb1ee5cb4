"""Seeded nets from the fuzzer's generators."""

import os

from caffe_conformance.probes.fuzz.nets.generate import FORWARD, SHAPES
from caffe_conformance.spec.dialects import CAFFE_1_0

# Raise this for a longer search.
SEEDS = int(os.environ.get("CAFFE_CONFORMANCE_NET_SEEDS", "60"))


def shapes_request(seed, dialect=CAFFE_1_0):
    return SHAPES.sample(dialect, seed).request


def forward_request(seed, dialect=CAFFE_1_0):
    return FORWARD.sample(dialect, seed).request
