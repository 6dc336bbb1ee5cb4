"""Finding the dialects and extensions that fit a net."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product

from caffe_conformance.files.editing import options_for
from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.files.prototxt.leaving_out import runnable_text
from caffe_conformance.files.schema import extension_table, schema_of
from caffe_conformance.files.source import Message, NetSource
from caffe_conformance.net.build import build_net
from caffe_conformance.net.layers.registry import (
    extension_types,
    extensions_with_class,
    registry_for,
)
from caffe_conformance.net.layers.sizes import is_known
from caffe_conformance.net.model import Net, NetLayer
from caffe_conformance.net.silent_forks import SIGNS, unread_objectness
from caffe_conformance.spec.dialects import CAFFE_1_0, DIALECTS, Dialect
from caffe_conformance.spec.extensions import EXTENSIONS, NAMED_BY_NETS, Extension
from caffe_conformance.spec.findings.codes.files import OTHER_DIALECT, UNKNOWN_FIELD
from caffe_conformance.spec.findings.codes.wiring import UNKNOWN_LAYER_TYPE
from caffe_conformance.spec.findings.finding import Finding, Span, errors_in
from caffe_conformance.spec.options import NetOptions

# The errors that say that a dialect lacks something.
LACKING = (UNKNOWN_LAYER_TYPE, UNKNOWN_FIELD, OTHER_DIALECT)


@dataclass(frozen=True, eq=False)
class Fit:
    """A net as one dialect builds it."""

    source: NetSource
    net: Net
    # The positions of the layers that pointed to a silent extension, which computes them anew.
    changed: frozenset[int] = frozenset()

    @property
    def dialect(self) -> Dialect:
        return self.net.options.dialect

    @property
    def errors(self) -> list[Finding]:
        return errors_in(self.net.findings)

    @property
    def additions(self) -> set[str]:
        return _additions(self.dialect)


def _additions(dialect: Dialect) -> set[str]:
    """The names of all that the dialect adds to the 1.0 release."""
    bases = (extension.builds_on for extension in dialect.extensions)
    return {*dialect.name.split("+"), *bases} - {CAFFE_1_0.name, ""}


def fit_of(text: str, options: NetOptions, dialect: Dialect) -> Fit:
    source = parse_net(text, dialect)
    # A given shape that names nothing is reported later, when the chosen dialect builds the net.
    sources = [layer for layer in source.layers if not layer.message.bottom]
    usable = options_for(sources, replace(options, dialect=dialect))
    return Fit(source, build_net(source, usable))


def best_fits(text: str, options: NetOptions, kept: Sequence[Extension] = ()) -> list[Fit]:
    """The dialects under which the net has the fewest errors. Each has the `kept` extensions."""
    plain = fit_of(text, options, CAFFE_1_0.extended(*kept))
    if plain.source.inert_fields:  # they point to no dialect, since any runs without them
        text = runnable_text(plain.source)
    opaque = (x.message for x in plain.net.layers if x.kind and x.kind.needs_user_code)
    knowing = [each for message in opaque for each in extensions_with_class(message, CAFFE_1_0)]
    if knowing or plain.source.inert_fields:
        plain = fit_of(text, options, plain.dialect.extended(*knowing))
    best = _fewest_errors(_candidate_fits(plain, text, options)) if plain.errors else [plain]
    best = _fewest_errors([each for fit in best for each in _with_silent_forks(fit, text, options)])
    # Dialects that lack different things are no rivals: none of them has all that the net needs.
    closest = min(best, key=lambda fit: sum(layer.kind is None for layer in fit.net.layers))
    return [fit for fit in best if _lacking(fit) == _lacking(closest)]


def _fewest_errors(fits: Sequence[Fit]) -> list[Fit]:
    fewest = min(map(_error_counts, fits))
    return [fit for fit in fits if _error_counts(fit) == fewest]


def _with_silent_forks(fit: Fit, text: str, options: NetOptions) -> list[Fit]:
    """The fit, and the same with each choice of the silent extensions whose signs its net has."""
    fits = [fit]
    for extension, signs_in in SIGNS.items():
        if signs := set(signs_in(fit.net)):
            changed = {index for index, layer in enumerate(fit.net.layers) if layer in signs}
            fits += [
                replace(
                    fit_of(text, options, each.dialect.extended(extension)),
                    changed=each.changed | changed,
                )
                for each in fits
            ]
    return fits


def _lacking(fit: Fit) -> list[Span | None]:
    return [error.span for error in fit.errors if error.code in LACKING]


def distinct(fits: Sequence[Fit]) -> list[Fit]:
    """Without the fits that add more than another does, or that compute what another does."""
    least = [
        fit
        for fit in fits
        if not any(each.additions < fit.additions and each.changed == fit.changed for each in fits)
    ]
    # Of equal fits the first is kept, and a recorded extension is surer than a derived one.
    least.sort(key=lambda fit: sum(1 + extension.derived for extension in fit.dialect.extensions))
    return [
        fit
        for index, fit in enumerate(least)
        if not any(_compute_alike(fit, earlier) for earlier in least[:index])
    ]


def differing_layer(first: Fit, second: Fit) -> NetLayer | None:
    """The first layer that the two dialects would compute differently."""
    if changed := first.changed ^ second.changed:
        return first.net.layers[min(changed)]
    pairs = zip(first.net.layers, second.net.layers, strict=False)
    return next((a for a, b in pairs if not _layers_alike(a, b, first, second)), None)


def needs_of(fit: Fit) -> dict[str, list[str]]:
    """For the base and each bundled extension, the types and fields that the net takes from it."""
    needs: dict[str, dict[str, None]] = {}
    stock = registry_for(CAFFE_1_0)
    for index, layer in enumerate(fit.net.layers):
        if layer.kind and layer.kind.extension and layer.message.HasField("python_param"):
            needs.setdefault(layer.kind.extension, {})[layer.message.python_param.module] = None
        elif layer.kind and (layer.type not in stock or index in fit.changed):
            needs.setdefault(layer.kind.extension or fit.dialect.base_name, {})[layer.type] = None
    plain = schema_of(CAFFE_1_0).messages
    for layer in fit.net.layers:
        own_blocks = layer.kind.blocks if layer.kind and layer.type not in stock else ()
        for message, field in _written_fields(layer.message):
            if message in plain and field not in (*plain[message], *own_blocks):
                homes = (e for e in fit.dialect.extensions if (message, field) in _fields_of(e))
                home = next((extension.name for extension in homes), fit.dialect.base_name)
                needs.setdefault(home, {})[field] = None
    users = {extension.name for extension in fit.dialect.extensions if extension.path}
    return {home: list(names) for home, names in needs.items() if home not in users}


def _error_counts(fit: Fit) -> tuple[int, ...]:
    """The most telling count first. A wrong rival's refusal can hide errors in later layers."""
    refused = sum(
        bool(layer.refused and layer.kind and layer.kind.extension) for layer in fit.net.layers
    )
    lacking = sum(error.code in LACKING for error in fit.errors)
    return lacking, refused, len(fit.errors), len(unread_objectness(fit.net))


def _candidate_fits(plain: Fit, text: str, options: NetOptions) -> list[Fit]:
    """Once a dialect is flawless, those that lack a type or only add to it are not built."""
    types = {layer.type for layer in plain.net.layers}

    def lacked(dialect: Dialect) -> int:
        return len(types - registry_for(dialect).keys())

    fits, flawless = [plain], list[Fit]()
    candidates = dict.fromkeys(d for base in DIALECTS.values() for d in _candidates(plain, base))
    for dialect in sorted(candidates, key=lambda each: (lacked(each), len(each.extensions))):
        is_outdone = (lacked(dialect) or each.additions < _additions(dialect) for each in flawless)
        if dialect != plain.dialect and not any(is_outdone):
            fits.append(fit_of(text, options, dialect))
            flawless += [] if any(_error_counts(fits[-1])) else fits[-1:]
    return fits


def _candidates(plain: Fit, base: Dialect) -> Iterator[Dialect]:
    """The base with each choice of extensions that supplies what the net asks for."""
    types = sorted({layer.type for layer in plain.net.layers if layer.kind is None})
    paths = (path for layer in plain.source.layers for path in layer.unparsed_fields)
    fields = sorted({path.rpartition(".")[2] for path in paths})
    # Rivals that supply the same thing form one group, from which at most one is needed.
    groups: list[tuple[Extension | None, ...]] = [
        # The base may have a type of its own under the same name, as SSD has SmoothL1Loss.
        *(
            (None,) * (name in registry_for(base))
            + tuple(e for e in NAMED_BY_NETS if name in extension_types(e))
            for name in types
        ),
        *(tuple(e for e in NAMED_BY_NETS if _adds_field(e, name, base)) for name in fields),
        tuple(e for e in EXTENSIONS.values() if "type" in fields and _adds_old_types(e)),
    ]
    certain = [group[0] for group in groups if len(group) == 1]
    for chosen in product(*dict.fromkeys(group for group in groups if len(group) > 1)):
        extensions = [*plain.dialect.extensions, *filter(None, (*chosen, *certain))]
        yield base.extended(*_without_rivals(extensions))


def _without_rivals(extensions: Collection[Extension]) -> list[Extension]:
    pairs = combinations(dict.fromkeys(extensions), 2)
    losers = {second for first, second in pairs if first.types_contested_with(second)}
    return [extension for extension in extensions if extension not in losers]


def _fields_of(extension: Extension) -> set[tuple[str, str]]:
    messages = extension_table(extension).messages
    return {(name, field.name) for name, fields in messages.items() for field in fields}


def _adds_field(extension: Extension, name: str, base: Dialect) -> bool:
    stock, own = schema_of(CAFFE_1_0).messages, schema_of(base).messages
    return any(
        message in stock and field == name and field not in own[message]
        for message, field in _fields_of(extension)
    )


def _adds_old_types(extension: Extension) -> bool:
    return "V1LayerParameter.LayerType" in extension_table(extension).enums


def _written_fields(message: Message) -> Iterator[tuple[str, str]]:
    for field, value in message.ListFields():
        yield message.DESCRIPTOR.name, field.name
        if field.message_type and not hasattr(value, "extend"):
            yield from _written_fields(value)


def _compute_alike(first: Fit, second: Fit) -> bool:
    roots = {fit.dialect.follows or fit.dialect.base_name for fit in (first, second)}
    return len(roots) == 1 and differing_layer(first, second) is None


def _layers_alike(one: NetLayer, other: NetLayer, first: Fit, second: Fit) -> bool:
    if one.kind is None or other.kind is None or (one.refused and other.refused):
        return one.refused == other.refused
    if one.kind.extension == other.kind.extension:
        return bool(one.kind.function) or one.kind == other.kind
    if None in (one.kind.extension, other.kind.extension):
        # An extension keeps the values of a base's type, where both accept a layer and its blobs.
        return not one.refused and not other.refused and one.param_shapes == other.param_shapes
    meanings = [
        dict(extension.contested).get(one.type)
        for layer, fit in ((one, first), (other, second))
        for extension in fit.dialect.extensions
        if layer.kind and extension.name == layer.kind.extension
    ]
    # Where sizes are unknown, only settings that are written out are sure to mean the same.
    states_settings = any(
        message != "LayerParameter" for message, _ in _written_fields(one.message)
    )
    return (
        len(meanings) == 2
        and meanings[0] == meanings[1] is not None
        and one.top_shapes == other.top_shapes
        and (states_settings or all(map(is_known, one.top_shapes)))
    )
