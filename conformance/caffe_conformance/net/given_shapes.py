"""Shapes that only the user can supply: checking those given, and asking for the rest."""

from collections.abc import Iterator, Mapping, Sequence
from numbers import Integral

from caffe_conformance.files.source import Message, NetSource
from caffe_conformance.net.layers.forks.proposals import why_not_built_in
from caffe_conformance.net.layers.registry import LAYER_TYPES, extensions_with_class, type_of
from caffe_conformance.net.layers.sizes import is_known
from caffe_conformance.net.model import NetLayer
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.codes.unknown import DATA_SHAPE_NEEDED, PYTHON_LAYER
from caffe_conformance.spec.findings.finding import Finding
from caffe_conformance.spec.limits import INT_MAX
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.text import shape_text, suggest


def takes_input_shape(message: Message, dialect: Dialect) -> bool:
    """Whether the layer's tops do not follow from bottoms by a rule that we know."""
    kind = type_of(message, dialect)
    return not message.bottom or kind is None or kind.needs_user_code


def _open_tops(source: NetSource, dialect: Dialect) -> list[str]:
    """The blobs, in any phase, whose shapes the user may set."""
    messages = (layer.message for layer in source.layers)
    return [top for each in messages if takes_input_shape(each, dialect) for top in each.top]


def check_given_shapes(source: NetSource, options: NetOptions) -> None:
    """Raise InputError for a shape that is malformed or that names nothing in any phase."""
    if options.input_shapes:
        tops = dict.fromkeys(_open_tops(source, options.dialect))
        for name, shape in options.input_shapes.items():
            if name not in tops:
                hint = suggest(name, tops) or "it takes a top of an input or data layer"
                message = f"{option('--input-shape')}: the net has no input `{name}`"
                raise InputError(message, hint=hint)
            _check_sizes("--input-shape", name, shape)
    for name, given in options.data_shapes.items():
        namesakes = [layer.message for layer in source.layers if layer.message.name == name]
        readers = [message for message in namesakes if _reads_data(message)]
        if not readers:
            raise InputError(
                f"{option('--data-shape')}: the net has no data layer `{name}`",
                hint=_data_hint(name, source),
            )
        _check_sample(readers, name, given)


def _reads_data(message: Message) -> bool:
    """Data layers, and those with no bottoms that might be: Python's and other forks'."""
    kind = LAYER_TYPES.get(message.type)
    return kind.is_data if kind and message.type != "Python" else not message.bottom


def _data_hint(name: str, source: NetSource) -> str | None:
    messages = [layer.message for layer in source.layers]
    for message in messages:
        if _reads_data(message) and name in message.top:
            return f"`{name}` is a top; did you mean its layer, `{message.name}`?"
    readers = dict.fromkeys(message.name for message in messages if _reads_data(message))
    resize = option("--input-shape", {"BLOB": tuple("NCHW")})
    return suggest(name, readers) or f"to resize an Input layer, use {resize}"


def _check_sample(
    readers: Sequence[Message], name: str, given: Sequence[int] | Mapping[str, Sequence[int]]
) -> None:
    flag = option("--data-shape")
    tops = dict.fromkeys(top for message in readers for top in message.top)
    by_top = given if isinstance(given, Mapping) else {next(iter(tops), ""): given}
    for top, shape in by_top.items():
        if isinstance(given, Mapping) and top not in tops:
            raise InputError(f"{flag}: `{name}` has no top `{top}`", hint=suggest(top, tops))
        _check_sizes("--data-shape", name, shape)
    for message in readers:
        sample = by_top.get(message.top[0]) if isinstance(given, Mapping) and message.top else given
        holds_images = message.type in LAYER_TYPES and message.type not in ("HDF5Data", "Python")
        if holds_images and sample is not None and (len(sample) != 3 or 0 in sample):
            raise InputError(
                f"{flag}: a sample of `{name}` has 3 sizes of at least 1, not {list(sample)}",
                hint="give C,H,W, without the batch size",
            )


def _check_sizes(flag: str, name: str, shape: Sequence[int]) -> None:
    if not all(isinstance(size, Integral) and 0 <= size <= INT_MAX for size in shape):
        rule = "must be whole numbers from 0 to 2^31 - 1"
        raise InputError(f"{option(flag)}: the sizes of `{name}` {rule}")


def requests_for_shapes(layers: Sequence[NetLayer], dialect: Dialect) -> Iterator[Finding]:
    for layer in layers:
        open_names = [
            top
            for top, shape in zip(layer.tops, layer.top_shapes, strict=True)
            if not is_known(shape)
        ]
        if layer.kind and layer.kind.needs_user_code:
            yield _python_layer(layer, open_names, dialect)
        elif open_names and not layer.refused and layer.kind and layer.kind.is_data:
            yield _data_layer(layer, open_names)


def request_for_code(layer: NetLayer, dialect: Dialect) -> str:
    """What a user must do so that a Python layer runs."""
    settings = layer.message.python_param
    file = f"{settings.module.replace('.', '/')}.py"
    request = f"pass `{option('--layers', [file])}`"
    if any(extension.path for extension in dialect.extensions):
        request += f" (no file given so far has a `caffe.Layer` called `{settings.layer}`)"
    if knowing := extensions_with_class(layer.message, dialect):
        return f"give {dialect.extended(*knowing).flag}, which has the layer built in, or {request}"
    if wanted := why_not_built_in(layer.message):
        request += f" (the built-in layer of this name takes {wanted})"
    return request


def _python_layer(layer: NetLayer, open_names: Sequence[str], dialect: Dialect) -> Finding:
    settings = layer.message.python_param
    fix = (
        f"to run it here, {request_for_code(layer, dialect)}; Caffe must be built with "
        f"WITH_PYTHON_LAYER, and have `{settings.module}` on PYTHONPATH"
    )
    if open_names:
        flag = _flag("--input-shape", open_names[0], "N,C,H,W")
        fix += f"; to check the layers after it, pass {flag}"
    says = (
        f"is a Python layer (`{settings.module}.{settings.layer}`): the net loads only where that "
        "module can be imported, and will not port to other runtimes"
    )
    return layer.finding(PYTHON_LAYER, says, fix, "python_param.module")


def _data_layer(layer: NetLayer, open_names: Sequence[str]) -> Finding:
    if layer.type == "HDF5Data":
        flag = option("--data-shape", {layer.name: dict.fromkeys(open_names, tuple("CHW"))})
        fix = f"pass `{flag}`, with the sizes of one sample (none for a single number)"
    elif open_names[0] == layer.tops[0]:
        fix = f"pass {_flag('--data-shape', layer.name, 'C,H,W')}, the shape of one stored sample"
    else:
        fix = (
            f"pass {_flag('--input-shape', open_names[0], '1,1,BOXES,8')}, for any number of boxes"
        )
    shape = layer.top_shapes[layer.tops.index(open_names[0])]
    says = f"takes the shape of `{open_names[0]}` ({shape_text(shape)}) from its data"
    says += ", which is not read"
    return layer.finding(DATA_SHAPE_NEEDED, says, fix, "type")


def _flag(flag: str, name: str, sizes: str) -> str:
    return f"`{option(flag, {name: tuple(sizes.split(','))})}`"
