"""Master's Swish and Clip, which people copy into the SSD fork."""

from dataclasses import replace

from caffe_conformance.net.layers.caffe import elementwise

TYPES = tuple(
    replace(kind, dialects=None) for kind in elementwise.TYPES if kind.name in ("Clip", "Swish")
)
