"""What a generated net exercises, and the clauses that its case should cite."""

from collections.abc import Iterator

from caffe_conformance.harness.library.specification import load_clauses
from caffe_conformance.net.model import Net
from caffe_conformance.probes.fuzz.nets.draft import DraftNet, Part, Style
from caffe_conformance.probes.fuzz.nets.recipe import text_of
from caffe_conformance.probes.fuzz.trial import FuzzTrial
from caffe_conformance.spec.clauses import Clause
from caffe_conformance.spec.contract import ShapesRequest, Suite, suite_of
from caffe_conformance.spec.findings.finding import errors_in

_WHOLE_NET = {Suite.NETS: "NET-TABLE", Suite.LAYERS: "LAY-ORDER"}
_IDENTITY = ("name", "type", "bottom", "top")


def trial_of(draft: DraftNet, net: Net, request: ShapesRequest) -> FuzzTrial:
    features = tuple(dict.fromkeys(_features(draft, net)))
    suite = suite_of(request)
    clauses = tuple(
        clause.id
        for clause in load_clauses().values()
        if clause.suite is suite
        and clause.extension in (None, *(extension.name for extension in draft.dialect.extensions))
        and _is_exercised(clause, set(features))
    )
    return FuzzTrial(request, features, clauses or (_WHOLE_NET[suite],))


def _is_exercised(clause: Clause, features: set[str]) -> bool:
    conditions = [names for names in (clause.layers, clause.features) if names]
    return bool(conditions) and all(features.intersection(names) for names in conditions)


def _features(draft: DraftNet, net: Net) -> Iterator[str]:
    yield from (part.type for part in draft.parts)
    for part in draft.parts:
        yield from _settings(part)
    if draft.style is not Style.CURRENT:
        yield draft.style.value
    if any(layer.source is None for layer in net.layers):
        yield "split"
    if errors := errors_in(net.findings):
        yield errors[0].code.name


def _settings(part: Part) -> Iterator[str]:
    for name, setting in part.fields.items():
        if isinstance(setting, dict):
            yield from (key for key, value in setting.items() if text_of({key: value}))
        elif name not in _IDENTITY and setting:
            yield name
    if set(part.fields["top"]) & set(part.fields["bottom"]):
        yield "in place"
