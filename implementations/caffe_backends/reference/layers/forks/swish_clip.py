"""Master's Swish and Clip, for other bases."""

from caffe_backends.reference.layers.caffe.elementwise import clip, swish
from caffe_conformance.inference.engine.call import LayerFunction

FUNCTIONS: dict[str, LayerFunction] = {"Clip": clip, "Swish": swish}
