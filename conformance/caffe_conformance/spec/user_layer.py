"""The base class of a layer type that a user defines. It is public, as `cc.Layer`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from caffe_conformance.spec.contract import Array, Shape


class Layer:
    """Subclass this and write `forward`. Every other member has a default."""

    # The `type` in a prototxt. The default is the class's name.
    type: ClassVar[str] = ""
    # The block of settings. The default for the type `HardSwish` is `hard_swish_param`.
    block: ClassVar[str] = ""
    # Each field of the block, with its default value.
    fields: ClassVar[Mapping[str, Any]] = {}
    # Whether `forward` may return other shapes than `shapes` gave.
    size_depends_on_data: ClassVar[bool] = False

    # One layer's values of the fields, as attributes.
    settings: Any

    def shapes(self, bottoms: Sequence[Shape]) -> Sequence[Sequence[int]]:
        """The shape of each top. Raise an exception to refuse the layer."""
        return bottoms[:1]

    def param_shapes(self, bottoms: Sequence[Shape]) -> Sequence[Sequence[int]]:  # noqa: ARG002
        """The shape of each learned blob, in the caffemodel's order."""
        return ()

    def forward(self, bottoms: Sequence[Array], params: Sequence[Array]) -> Sequence[Array]:
        """One array for each top. The arguments are read-only."""
        raise NotImplementedError

    def onnx(
        self, node: Callable[..., Any], bottoms: Sequence[Any], params: Sequence[Any]
    ) -> Sequence[Any]:
        """One tensor for each top. `node(operator, *inputs, **attributes)` makes a tensor."""
        raise NotImplementedError
