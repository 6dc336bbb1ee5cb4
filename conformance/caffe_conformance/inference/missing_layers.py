"""How to run the rest of a net that has a layer which cannot be computed."""

from dataclasses import replace

from caffe_conformance.inference.parts import inner_blobs, reachable_blobs
from caffe_conformance.net.given_shapes import request_for_code
from caffe_conformance.net.layers.registry import types_named
from caffe_conformance.net.layers.sizes import is_known
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.spec.contract import Unsupported
from caffe_conformance.spec.findings.codes.wiring import UNKNOWN_LAYER_TYPE
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.option_names import option, together


def with_way_around(net: Net, findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
    """The findings, with the first unknown type saying how to run the net without that layer."""
    for index, found in enumerate(findings):
        if found.code is UNKNOWN_LAYER_TYPE:
            layer = next((each for each in net.layers if each.name == found.layer), None)
            # Where another dialect has the type, the finding advises that dialect.
            if layer and not types_named(layer.type) and (way := _way_around(net, layer)):
                advised = replace(found, help=f"{found.help}; {way}")
                return (*findings[:index], advised, *findings[index + 1 :])
    return findings


def require_python_code(net: Net) -> None:
    """Raises Unsupported for a Python layer whose file the user has not named."""
    for layer in net.layers:
        if layer.kind and layer.kind.needs_user_code:
            settings = layer.message.python_param
            ways = (request_for_code(layer, net.options.dialect), _way_around(net, layer))
            raise Unsupported(
                f"{layer.label} is a Python layer (`{settings.module}.{settings.layer}`), which "
                f"runs only if you {'; '.join(filter(None, ways))}"
            )


def _way_around(net: Net, layer: NetLayer) -> str:
    message = layer.message
    if message.top and not message.bottom:
        return f"`{option('--input', {message.top[0]: 'FILE.npy'})}` replaces the layer's top"
    missing = (each for each in net.layers if not each.kind or each.kind.needs_user_code)
    reachable = set(reachable_blobs(net, dict.fromkeys(missing, ""))[0])
    before = [name for name in inner_blobs(net, dict.fromkeys(message.bottom)) if name in reachable]
    ways = [f"`{option('--outputs', before, command='forward')}` computes what the layer reads"]
    return ", and ".join(filter(None, (*ways[: len(before)], way_past(net, layer))))


def way_past(net: Net, layer: NetLayer) -> str:
    """The options that start the net after this layer. Empty if nothing reads its results."""
    last = {top: each for each in net.layers for top in each.tops}
    shapes = {top: last[top].top_shapes[last[top].tops.index(top)] for top in layer.tops}
    read = {
        top: shape
        for top, shape in shapes.items()
        if any(top in x.message.bottom for x in net.layers[net.layers.index(last[top]) + 1 :])
    }
    hidden = {top: tuple("NCHW") for top, shape in read.items() if not is_known(shape)}
    flags = [option("--from", list(read)), *([option("--input-shape", hidden)] if hidden else [])]
    return f"`{together(flags)}` starts after it" if read else ""
