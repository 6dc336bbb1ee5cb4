"""Filling a message from text, with positions, going on past every fault that leaves no doubt.

Recursion follows the schema, in which no message holds itself. Unknown blocks are skipped in a
loop.

It accepts the language of the C++ parser inside Caffe. protobuf's Python parser takes a different
language, keeps no positions and stops at the first unknown field.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple, NoReturn

from caffe_conformance.files.positions import Lines, Outline
from caffe_conformance.files.prototxt import hints, values
from caffe_conformance.files.prototxt.inert import inertness
from caffe_conformance.files.prototxt.tokens import END, NAME, NUMBER, STRING, TextFault, tokens
from caffe_conformance.files.schema import Field, message_class, schema_of
from caffe_conformance.files.source import InertField, Message
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.codes import files as codes
from caffe_conformance.spec.findings.finding import Finding, Offer

MOST_FAULTS = 10_000
MOST_NESTING = 100

_TELLING_TOKENS = 10_000
_CLOSERS = {"{": "}", "<": ">"}
_OPENING, _CLOSING = frozenset("{<["), frozenset("}>]")
_LAYER_TYPES = ("LayerParameter", "V1LayerParameter")
_IDENTITY = {"name": "type", "type": "name"}  # each with its partner


@dataclass(frozen=True, eq=False)
class Parsed:
    message: Message
    outline: Outline
    findings: tuple[Finding, ...]
    unparsed: tuple[str, ...]  # dotted paths of the fields whose value is missing from `message`
    complete: bool  # False when a fault left the rest of the text in doubt
    inert: tuple[InertField, ...] = ()


def parse_text(text: str, type_name: str, dialect: Dialect) -> Parsed:
    return _Parser(text, dialect).read(type_name)


def top_level_names(text: str) -> Iterator[str]:
    """The first words outside all braces, which tell what kind of message a text holds."""
    depth = 0
    for kind, word, _ in islice(tokens(text, lambda *_: None), _TELLING_TOKENS):
        depth += (word in _OPENING) - (word in _CLOSING)
        if kind == NAME and depth == 0:
            yield word


class _Block(NamedTuple):
    """A message that is being filled."""

    key: str
    type: str
    message: Message
    outline: Outline


class _Unrecoverable(Exception):
    """What follows the last fault cannot be trusted to mean anything."""


class _Parser:
    def __init__(self, text: str, dialect: Dialect) -> None:
        self.dialect = dialect
        self.schema = schema_of(dialect)
        self.whole_text, self.lines = text, Lines(text)
        self.blocks: list[_Block] = []
        self.faults: list[tuple[Finding, Message | None]] = []
        self.unparsed: list[str] = []
        self.inert: list[tuple[InertField, Message | None]] = []
        self.tokens = tokens(text, self.report)
        self.kind, self.text, self.end = NAME, "", 0
        self.previous_end = 0

    def read(self, type_name: str) -> Parsed:
        root = _Block(
            "", type_name, message_class(type_name, self.dialect)(), Outline(self.lines, 0, 0)
        )
        self.blocks.append(root)
        complete = True
        try:
            self.advance()
            while self.kind != END:
                self.read_field(root)
        except _Unrecoverable:
            complete = False
        # A layer's name may come after its fault, so it is looked up last.
        findings = (replace(found, layer=_name_of(layer)) for found, layer in self.faults)
        inert = tuple(replace(field, layer=_name_of(layer)) for field, layer in self.inert)
        unparsed = tuple(self.unparsed)
        return Parsed(root.message, root.outline, tuple(findings), unparsed, complete, inert)

    @property
    def start(self) -> int:
        return self.end - len(self.text)

    @property
    def layer(self) -> Message | None:
        return next((block.message for block in self.blocks if block.type in _LAYER_TYPES), None)

    def advance(self) -> None:
        self.previous_end = self.end
        if self.kind != END:
            self.kind, self.text, self.end = next(self.tokens)

    def take(self, symbol: str) -> bool:
        if self.text != symbol:
            return False
        self.advance()
        return True

    def path_to(self, name: str) -> str:
        return ".".join([*(block.key for block in self.blocks[1:]), name])

    def report(self, fault: TextFault, start: int, end: int, unparsed: str | None = None) -> None:
        offer = fault.help if isinstance(fault.help, Offer) else None
        span = self.lines.span(start, end)
        finding = Finding(fault.code, fault.message, str(fault.help), span=span, offer=offer)
        self.faults.append((finding, self.layer))
        if unparsed:
            self.unparsed.append(self.path_to(unparsed))
        if len(self.faults) >= MOST_FAULTS:
            raise _Unrecoverable

    def give_up(self, fault: TextFault, start: int, end: int) -> NoReturn:
        self.report(fault, start, end)
        raise _Unrecoverable

    def expected(self, wanted: str) -> NoReturn:
        if self.kind == END and len(self.blocks) > 1:
            self.never_closed("the file ends")
        start = self.previous_end - 1 if self.kind == END else self.start
        self.give_up(hints.unexpected(self.kind, self.text, wanted), start, self.end)

    def never_closed(self, event: str) -> NoReturn:
        block = self.blocks[-1]
        message = f"this `{_field_name(block.key)}` block is still open when {event}"
        advice = "add the missing `}`, to it or to a block inside it"
        if self.kind == END:
            advice += "; or the file may be cut short"
        fault = TextFault(codes.UNBALANCED_BRACES, message, advice)
        self.give_up(fault, block.outline.start, block.outline.end)

    def read_field(self, block: _Block) -> None:
        if self.kind != NAME:
            if self.text == "}" and len(self.blocks) == 1:
                advice = "remove it, or add the `{` that is missing above it"
                fault = TextFault(codes.UNBALANCED_BRACES, "this `}` closes nothing", advice)
                self.give_up(fault, self.start, self.end)
            self.expected("a field name")
        name, start = self.text, self.start
        field = self.schema.messages[block.type].get(name)
        self.advance()
        faults = len(self.faults)
        if field is None:
            self.skip_unknown(block, name, start)
        elif field.repeated or name not in block.outline.children:
            self.read_values(block, field, start)
        else:
            self.skip_repeated(block, name, start)
        if self.text in (";", ","):
            self.advance()
        # A build without a GPU reads `engine: CUDNN`, and then refuses the layer.
        if field is None or (name == "engine" and (len(self.faults) > faults or _is_cudnn(block))):
            self.note_if_inert(name, start)

    def note_if_inert(self, name: str, start: int) -> None:
        if reason := inertness(tuple(block.type for block in self.blocks), name, self.dialect):
            extent = (start, self.previous_end)
            text = self.whole_text[start : self.previous_end]
            written = name if "{" in text else " ".join(text.rstrip(";,").split())
            span = self.lines.span(start, start + len(name))
            field = InertField(self.path_to(name), None, written, reason, span, extent)
            self.inert.append((field, self.layer))

    def skip_repeated(self, block: _Block, name: str, start: int) -> None:
        advice = f"keep this or the one on line {block.outline.children[name].span.line}"
        if block.type in _LAYER_TYPES and name in _IDENTITY:
            if self.unparsed and self.unparsed[-1] == self.path_to(_IDENTITY[name]):
                raise _Unrecoverable  # both are doubled, so this block is two layers
            advice += "; or, if two layers were run together, split them with `} layer {`"
        message = f"`{name}` is given twice, and Caffe allows it once"
        self.report(
            TextFault(codes.REPEATED_FIELD, message, advice), start, self.previous_end, name
        )
        self.skip_value()

    def skip_unknown(self, block: _Block, name: str, start: int) -> None:
        end = self.previous_end
        types = tuple(outer.type for outer in self.blocks)
        if name in ("layer", "layers") and any(outer in _LAYER_TYPES for outer in types):
            self.never_closed(f"the next layer starts, on line {self.lines.span(start, end).line}")
        if self.kind == END or (self.text != ":" and self.text not in _CLOSERS):
            self.give_up(hints.unexpected(NAME, name, "a field"), start, end)
        after_a_layer = block.type == "NetParameter" and _has_layers(block.message)
        if after_a_layer and name in self.schema.messages["LayerParameter"]:
            message = f"`{name}` belongs to a layer, but here it is outside every layer"
            advice = "look above it for one `}` too many, or for a missing `layer {`"
            self.give_up(TextFault(codes.UNBALANCED_BRACES, message, advice), start, end)
        fault = hints.unknown_field(name, types, _field_name(block.key), self.dialect)
        self.report(fault, start, end, unparsed=name)
        block.outline.children[name] = Outline(self.lines, start, end)
        self.skip_value()

    def skip_value(self) -> None:
        self.take(":")
        if self.text not in _OPENING:
            self.value_tokens()
            return
        depth = 1
        self.advance()
        while depth:
            if self.kind == END:
                self.expected("`}`")
            depth += (self.text in _OPENING) - (self.text in _CLOSING)
            if depth > MOST_NESTING:
                message = f"blocks are nested past the limit of {MOST_NESTING}"
                advice = "no net nests this deep: look for `}` that are missing"
                self.give_up(TextFault(codes.SYNTAX, message, advice), self.start, self.end)
            self.advance()

    def read_values(self, block: _Block, field: Field, start: int) -> None:
        is_block = field.type in self.schema.messages
        if not self.take(":") and not is_block and self.text not in _CLOSERS:
            message = f"`{field.name}` needs a colon before its value"
            fault = TextFault(codes.SYNTAX, message, f"write `{field.name}: VALUE`")
            self.report(fault, start, self.previous_end)
            if self.text in ("=", "\uff1a"):
                self.advance()
        if not (field.repeated and self.take("[")):
            self.read_value(block, field, start, is_block)
        elif not self.take("]"):
            self.read_value(block, field, self.start, is_block)
            while not self.take("]"):
                if not self.take(","):
                    self.expected("`,` or `]`")
                self.read_value(block, field, self.start, is_block)

    def read_value(self, block: _Block, field: Field, start: int, is_block: bool) -> None:
        key = name = field.name
        if field.repeated:
            key = f"{name}[{len(getattr(block.message, name))}]"
        outline = Outline(self.lines, start, self.previous_end)
        # A blob's values can number millions, and no finding points at one of them.
        if not (field.packed and block.type == "BlobProto"):
            block.outline.children[key] = outline
        if (self.text in _CLOSERS) != is_block or self.text == "[":
            if is_block and self.kind not in (STRING, NUMBER) and self.text != "[":
                self.expected("`{`")
            if self.unparsed[-1:] != [self.path_to(name)]:  # once for a whole list
                self.report(hints.wrong_form(field, is_block), start, self.end, unparsed=name)
            self.skip_value()
        elif is_block:
            outline.end = self.end
            inner = getattr(block.message, name)
            self.read_block(
                _Block(key, field.type, inner.add() if field.repeated else inner, outline)
            )
        else:
            value = self.scalar(field)
            outline.end = self.previous_end
            if value is not None and field.repeated:
                getattr(block.message, name).append(value)
            elif value is not None:
                setattr(block.message, name, value)

    def read_block(self, block: _Block) -> None:
        closer = _CLOSERS[self.text]
        block.message.SetInParent()
        self.blocks.append(block)
        self.advance()
        while self.text != closer:
            self.read_field(block)
        if not block.message.IsInitialized():
            for field in self.schema.messages[block.type].values():
                if field.required and field.name not in block.outline.children:
                    message = f"`{_field_name(block.key)}` lacks `{field.name}`, which it requires"
                    fault = TextFault(codes.MISSING_FIELD, message, f"add `{field.name}: VALUE`")
                    self.report(fault, block.outline.start, block.outline.end, unparsed=field.name)
        self.blocks.pop()
        self.advance()

    def value_tokens(self) -> tuple[str, list[str]]:
        """The kind and text of one value: strings in a row, or a word or number with its sign."""
        if self.kind == STRING:
            parts = []
            while self.kind == STRING:
                parts.append(self.text)
                self.advance()
            return STRING, parts
        sign = "-" if self.take("-") else ""
        kind, text = self.kind, sign + self.text
        if kind not in (NAME, NUMBER):
            self.expected("a value")
        self.advance()
        return kind, [text]

    def string(self, field: Field, parts: list[str], start: int) -> str:
        try:
            value = values.string(parts)
        except values.BadEscape as error:
            self.report(hints.bad_escape(str(error)), start, self.previous_end)
            return values.string([part.replace("\\", "/") for part in parts])
        if "\\" in parts[0] and (fault := hints.mangled_path(field, value)):
            self.report(fault, start, self.previous_end)
        return value

    def scalar(self, field: Field) -> str | int | float | None:
        start = self.start
        kind, parts = self.value_tokens()
        text = parts[0]
        if kind == STRING and field.type == "string":
            return self.string(field, parts, start)
        choices = self.schema.enums.get(field.type)
        value = values.enum_number(text, choices) if choices else values.scalar(text, field.type)
        if value is not None:
            return value
        if kind == NAME and (self.text == ":" or self.text in _CLOSERS):
            fault = TextFault(
                codes.SYNTAX, f"`{field.name}` has no value", "give one, or remove it"
            )
            self.give_up(fault, start, self.previous_end)
        # Quotes in the wrong place leave the meaning plain, so the rest of the net can be checked.
        meant = text if field.type == "string" else (choices or {}).get(text.strip("\"'"))
        fault = hints.bad_value(field, kind, text, self.dialect)
        self.report(fault, start, self.previous_end, unparsed=field.name if meant is None else None)
        return meant


def _is_cudnn(block: _Block) -> bool:
    return bool(block.message.engine == getattr(block.message, "CUDNN", None))


def _field_name(key: str) -> str:
    return key.partition("[")[0]


def _has_layers(net: Message) -> bool:
    return bool(net.layer or net.layers)


def _name_of(layer: Message | None) -> str | None:
    if layer is None:
        return None
    is_v0 = layer.DESCRIPTOR.name == "V1LayerParameter" and layer.HasField("layer")
    return (layer.layer.name if is_v0 else layer.name) or None
