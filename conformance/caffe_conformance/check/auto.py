"""The dialect `auto`, and the advice that names the dialect which would load a refused net."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from caffe_conformance.check.solver import is_solver, read_solver
from caffe_conformance.files.prototxt import is_caffemodel, read_prototxt
from caffe_conformance.files.prototxt.leaving_out import without_inert_fields
from caffe_conformance.files.prototxt.parser import parse_text
from caffe_conformance.files.source import NetSource
from caffe_conformance.net.auto import (
    LACKING,
    Fit,
    best_fits,
    differing_layer,
    distinct,
    fit_of,
    needs_of,
)
from caffe_conformance.net.layers.registry import LAYER_TYPES, load_dialect, registry_for
from caffe_conformance.net.model import Net
from caffe_conformance.spec.dialects import AUTO, CAFFE_1_0, DEFAULT_DIALECT, DIALECTS, Dialect
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.extensions import EXTENSIONS, Extension
from caffe_conformance.spec.findings.codes.files import OTHER_DIALECT, UNKNOWN_FIELD
from caffe_conformance.spec.findings.finding import Finding, Offer, Span, errors_in
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.text import listed


@dataclass(frozen=True)
class Choice:
    dialect: Dialect
    reason: str = ""  # a sentence, if `auto` chose anything but the plain default
    # The net as `auto` built it last, which loading need not build again.
    fit: Fit | None = field(default=None, compare=False)


class RivalsFit(InputError):
    """Several dialects fit a net equally well, and would give different results."""

    dialects: Sequence[Dialect] = ()


def is_auto(name: str) -> bool:
    return str(name).partition("+")[0].strip() == AUTO


def choose_dialect(
    name: str, net: Path, weights: Path | None, options: NetOptions, layers: Sequence[Any] = ()
) -> Choice:
    """The named dialect, or for `auto` the one that fits the files best.

    Raises InputError if rivals fit equally well and would give different results.
    """
    if not is_auto(name):
        return Choice(load_dialect(name, layers))
    start = load_dialect(name.replace(AUTO, DEFAULT_DIALECT, 1), layers)
    options = replace(options, dialect=start)
    if is_caffemodel(net):
        # Only a net's text is remembered from a pipe.
        return _for_stored_net(net, start) if net.is_file() else Choice(start)
    text = read_prototxt(net)
    solver = text if is_solver(text) else None
    if solver:
        nets = read_solver(solver, net, options).nets
        text, options = (nets[0].source.text, nets[0].options) if nets else ("", options)
    fits = best_fits(text, options, start.extensions)
    remaining = distinct(_fitting_weights(fits, weights))
    if len(remaining) > 1:
        raise _ambiguous(remaining, net)
    dialect, reasons = remaining[0].dialect, _needs_in_words(remaining[0])
    if len(distinct(fits)) > 1:
        reasons.append("the weights fit no rival")
    elif weights and (other := _fit_with_more_blobs(remaining[0], options, weights)):
        dialect = other.dialect
        reasons.append("only there do the layers have the blobs that the weights hold")
    if solver and (base := _base_for_solver(solver, dialect)):
        dialect = base.extended(*dialect.extensions)
        reasons.append(f"the solver has settings of {base.name}")
    if weights and (readers := _raw_data_readers(weights, dialect)):
        dialect = dialect.extended(*readers)
        reasons.append("the weights are in `raw_data`, as NVCaffe and OpenCV save them")
    if weights and not dialect.has_fork_weights and _needs_fork_reading(weights, dialect):
        dialect = dialect.extended(fork_weights=True)
        reasons.append("the weights are stored with a fork's settings")
    if dialect == start:
        return Choice(start, fit=remaining[0])
    reason = ", and ".join(reasons) or f"{DEFAULT_DIALECT} refuses the net"
    return Choice(dialect, f"chose the dialect {dialect.name}: {reason}", remaining[0])


def _base_for_solver(text: str, chosen: Dialect) -> Dialect | None:
    """Another base that has all the solver's fields, if its net needs no base in particular."""
    if chosen.base_name != DEFAULT_DIALECT:
        return None
    reading = (
        base
        for base in DIALECTS.values()
        if not errors_in(
            parse_text(text, "SolverParameter", base.extended(*chosen.extensions)).findings
        )
    )
    first = next(reading, chosen.base)
    return None if first == chosen.base else first


def _for_stored_net(path: Path, start: Dialect) -> Choice:
    """Only a base dialect can read the net in a caffemodel, since forks' field numbers clash."""
    from caffe_conformance.files.caffemodel import read_caffemodel

    if start.has_fork_weights:
        return Choice(start)
    stored = read_caffemodel(path, start.extended(fork_weights=True))
    types = {layer.message.type for layer in stored.source.layers} - {""}
    base = min(DIALECTS.values(), key=lambda each: len(types - registry_for(each).keys()))
    foreign = [f"`{name}`" for name in sorted(types - registry_for(base).keys())]
    if readers := _raw_data_readers(path, base):
        dialect = base.extended(*readers)
        return Choice(dialect, f"chose the dialect {dialect.name}: the weights are in `raw_data`")
    if foreign or _needs_fork_reading(path, base):
        dialect = base.extended(fork_weights=True)
        reason = f"the stored net has a fork's {listed(foreign) if foreign else 'settings'}"
        return Choice(dialect, f"chose the dialect {dialect.name}: {reason}")
    if base == start:
        return Choice(start)
    return Choice(base, f"chose the dialect {base.name}: the stored net has its layer types")


def _needs_in_words(fit: Fit) -> list[str]:
    needs = [
        f"{listed([f'`{name}`' for name in names])} from {home}"
        for home, names in needs_of(fit).items()
    ]
    return [f"the net takes {'; '.join(needs)}"] if needs else []


def with_dialect_advice(net: Net, source: NetSource, weights: Path | None) -> Net:
    """The net, with each error that another dialect would cure naming that dialect in full."""
    net = _with_implied_marked(net)
    dialect = net.options.dialect
    # Fields that can be left out are no errors of any fit, so they would seem to be cured.
    inert = {found.span for found in source.findings}.difference(
        found.span for found in without_inert_fields(source, dialect).findings
    )
    errors = [error for error in errors_in(net.findings) if error.span not in inert]
    from_forks = {
        layer.name
        for layer in net.layers
        if layer.kind and (layer.kind.extension or LAYER_TYPES[layer.type].dialects)
    }
    suspects = {error for error in errors if error.code in LACKING or error.layer in from_forks}
    if not suspects or not source.text:
        return net
    own = [extension for extension in dialect.extensions if extension.path]
    fits = distinct(_fitting_weights(best_fits(source.text, net.options, own), weights))
    if any(fit.dialect == dialect for fit in fits):
        return net
    names = tuple(fit.dialect.bundled.name for fit in fits)
    places = {(error.layer, error.span) for error in fits[0].errors}
    factors = _dropout_factors(source)

    def advised(error: Finding) -> Finding:
        if error not in suspects or (error.layer, error.span) in places:
            return error
        if error.offer:
            after = error.offer.after + factors.get(error.span, "")
            offer = replace(error.offer, dialects=names, after=after)
        elif len(fits[0].errors) < len(errors):
            offer = Offer(names, "the layer is written for another fork: check with ")
        else:
            return error
        return replace(error, help=str(offer), offer=offer)

    loading = (fit.dialect for fit in fits if not fit.errors and not source.inert_fields)
    return replace(net, findings=tuple(map(advised, net.findings)), loads_as=tuple(loading))


def _with_implied_marked(net: Net) -> Net:
    """A missing type takes its settings with it, so they are no faults of their own."""
    types = {
        layer.source.span_of(path): layer.type
        for layer in net.layers
        if layer.kind is None and layer.type and layer.source
        for path in layer.source.unparsed_fields
    }

    def marked(found: Finding) -> Finding:
        if found.code not in (UNKNOWN_FIELD, OTHER_DIALECT) or found.span not in types:
            return found
        advice = f"it may be a setting of the missing type `{types[found.span]}`: see that first"
        is_placed = found.code is OTHER_DIALECT
        return replace(found, help=found.help if is_placed else advice, is_implied=True)

    return replace(net, findings=tuple(map(marked, net.findings))) if types else net


def _dropout_factors(source: NetSource) -> dict[Span | None, str]:
    """By the place of each `scale_train` that was not read, the end of its advice."""
    field = "dropout_param.scale_train"
    return {
        layer.span_of(field): f" with `scale: {1 - layer.message.dropout_param.dropout_ratio:g}`"
        for layer in source.layers
        if field in layer.unparsed_fields
    }


def _fitting_weights(fits: list[Fit], weights: Path | None) -> list[Fit]:
    """Reads the weights only to settle between rivals."""
    if weights is None or len(distinct(fits)) == 1 or not weights.is_file():
        return fits
    return _accepting(fits, weights)


def _accepting(fits: list[Fit], weights: Path) -> list[Fit]:
    """Those that can load the weights, or all if none can."""
    from caffe_conformance.files.caffemodel import read_caffemodel
    from caffe_conformance.net.weights import fit_weights

    stored = read_caffemodel(weights, fits[0].dialect.extended(fork_weights=True))
    return [fit for fit in fits if fit_weights(fit.net, stored).ok is not False] or fits


def _fit_with_more_blobs(fit: Fit, options: NetOptions, weights: Path) -> Fit | None:
    """A fork's layer may look like a stock one in all but its blobs, as Xilinx's BatchNorm does."""
    from caffe_conformance.files.caffemodel import has_layer_of_more_blobs

    stock = {
        layer.type: len(layer.param_shapes)
        for layer in fit.net.layers
        if layer.kind and not layer.kind.extension and layer.param_shapes
        if layer.type in registry_for(CAFFE_1_0)
    }
    rivals = [each for each in EXTENSIONS.values() if stock.keys() & dict(each.contested).keys()]
    if not rivals or not has_layer_of_more_blobs(weights, max(stock.values())):
        return None
    others = [fit_of(fit.source.text, options, fit.dialect.extended(each)) for each in rivals]
    first, *_ = _accepting([fit, *(each for each in others if not each.errors)], weights)
    return None if first is fit else first


def _raw_data_readers(weights: Path, dialect: Dialect) -> list[Extension]:
    """The extensions that the dialect lacks for reading these weights."""
    from caffe_conformance.files.caffemodel import has_raw_data

    lacking = [e for e in EXTENSIONS.values() if e.reads_raw_data and e not in dialect.extensions]
    return lacking if lacking and has_raw_data(weights) else []


def _needs_fork_reading(weights: Path, dialect: Dialect) -> bool:
    from caffe_conformance.files.caffemodel import has_clashing_settings

    return weights.is_file() and has_clashing_settings(weights, dialect)


def _ambiguous(rivals: Sequence[Fit], net: Path) -> RivalsFit:
    layer = differing_layer(*rivals[:2])
    names = listed([fit.dialect.name for fit in rivals])
    place = f" at {layer.label} ({layer.type})" if layer else ""
    flags = listed([fit.dialect.flag for fit in rivals], "or")
    error = RivalsFit(
        f"{names} fit this net equally well, and would give different results{place}",
        path=net,
        hint=f"name the fork that the model came from: {flags}",
    )
    error.dialects = [fit.dialect for fit in rivals]
    return error
