"""A layer on its way to the current form, whose fields carry their positions as they move."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from caffe_conformance.files.positions import Outline
from caffe_conformance.files.source import LayerSource, Message
from caffe_conformance.spec.findings.finding import Span


@dataclass(eq=False)
class Draft:
    message: Message
    outline: Outline | None  # None in a binary file
    unparsed: list[str] = field(default_factory=list)

    def source(self) -> LayerSource:
        if self.outline is None:
            return LayerSource(self.message)
        return LayerSource(self.message, self.outline.span, self.outline, tuple(self.unparsed))

    def span_of(self, path: str) -> Span | None:
        return self.source().span_of(path)

    def successor(self, message: Message) -> "Draft":
        """An empty layer of the next form, in the same place."""
        outline = self.outline
        if outline is not None:
            outline = Outline(outline.lines, outline.start, outline.end)
        return Draft(message, outline)

    def place(self, path: str, origin: "Draft", origin_path: str) -> None:
        """Record that the field at `path` was written at `origin_path` of another layer."""
        node = origin.outline
        for key in origin_path.split("."):
            node = None if node is None else node.children.get(key)
        if node is None or self.outline is None:
            return
        *parents, last = path.split(".")
        block = self.outline
        for key in parents:
            block = block.children.setdefault(key, Outline(node.lines, node.start, node.end))
        block.children[last] = node

    def copy(self, path: str, origin: "Draft", origin_path: str) -> None:
        """Take over a field that is set in another layer. A single value may join a list."""
        owner, name = _owner(self.message, path)
        value = getattr(*_owner(origin.message, origin_path))
        target = getattr(owner, name)
        if hasattr(value, "extend"):
            target.extend(value)
            for index in range(len(value)):
                self.place(f"{path}[{index}]", origin, f"{origin_path}[{index}]")
            return
        if hasattr(target, "extend"):
            target.append(value)
            path += "[0]"
        elif hasattr(target, "CopyFrom"):
            target.CopyFrom(value)
        else:
            setattr(owner, name, value)
        self.place(path, origin, origin_path)


def drafts(
    net: Message, name: str, outline: Outline | None, unparsed: Sequence[str]
) -> list[Draft]:
    """The layers of the net's field `layer` or `layers`."""
    unread_by_layer = defaultdict(list)
    for path in unparsed:
        key, _, rest = path.partition(".")
        unread_by_layer[key].append(rest)
    keyed = ((f"{name}[{index}]", layer) for index, layer in enumerate(getattr(net, name)))
    return [
        Draft(layer, None if outline is None else outline.children[key], unread_by_layer[key])
        for key, layer in keyed
    ]


def _owner(message: Message, path: str) -> tuple[Message, str]:
    *parents, name = path.split(".")
    for parent in parents:
        message = getattr(message, parent)
    return message, name
