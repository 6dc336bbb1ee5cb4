"""RefineDet's DetectionOutput, which also reads the scores and locations of a first stage."""

from dataclasses import replace

from caffe_conformance.files.source import Message
from caffe_conformance.net.layers.forks import ssd
from caffe_conformance.spec.contract import Unsupported


def refines_priors(message: Message) -> bool:
    """Whether a fifth bottom moves the priors before the first is decoded against them."""
    if len(message.bottom) == 5 and not message.detection_output_param.share_location:
        raise Unsupported("with five bottoms and `share_location: false`, Caffe reads stray memory")
    return len(message.bottom) == 5


TYPES = tuple(
    replace(kind, bottoms=(3, 5), dialects=None)
    for kind in ssd.TYPES
    if kind.name == "DetectionOutput"
)
