"""Whether a generated input fails for a cause that a known-failures file already lists."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from caffe_conformance.check.against import traits
from caffe_conformance.check.against.records import Fault, Support
from caffe_conformance.check.against.usage import layer_uses, net_use
from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.harness.backends.input_layers import in_form_for
from caffe_conformance.harness.document.attribution import Observation, attribute
from caffe_conformance.harness.document.case_usage import case_uses, uses_as_sent
from caffe_conformance.harness.known_failures_file import Key, KnownFailure, KnownFailures
from caffe_conformance.harness.library.case import Case
from caffe_conformance.harness.library.case_nets import layer_types
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.results import BackendInfo, Outcome
from caffe_conformance.net.build import build_net
from caffe_conformance.net.requests import options_of
from caffe_conformance.probes.fuzz.disagreement import DisagreementKind
from caffe_conformance.probes.fuzz.trial import FuzzTrial
from caffe_conformance.spec.contract import ForwardRequest, Suite, suite_of

_IN_ANY_INPUT = ("Accuracy", "Input", "Split")  # types that are not among a trial's features
_SUPPORT = {
    Outcome.FAIL: Support.WRONG,
    Outcome.CRASH: Support.CRASHES,
    Outcome.TIMEOUT: Support.CRASHES,
    Outcome.ERROR: Support.REFUSED,
    Outcome.UNSUPPORTED: Support.REFUSED,
}


@dataclass(frozen=True, eq=False)
class KnownCauses:
    backend: BackendInfo
    dialect: str
    known: KnownFailures
    listed: Mapping[Case, KnownFailure]  # the library's cases that have an entry
    faults: Sequence[Fault]  # to which the listed failures of the layers suite are traced

    @staticmethod
    def of(known: KnownFailures, backend: BackendInfo, dialect: str) -> "KnownCauses":
        cases = [case for case in load_cases() if dialect in case.expectations]
        globs = [key for key in known if key.has_glob]
        listed = {
            case: known[key]
            for case in cases
            for own in [Key(backend.name, dialect, case.id)]
            for key in (*globs, own)  # an exact entry overrules the globs
            if key in known and key.matches(own)
        }
        has_nets = any(case.suite is Suite.LAYERS for case in listed)
        observations = list(_observations(cases if has_nets else (), listed, backend))
        faults = attribute(backend.name, None, observations).faults
        return KnownCauses(backend, dialect, known, listed, faults)

    def explain(self, trial: FuzzTrial, kind: DisagreementKind) -> bool:
        outcome = Outcome(kind.value) if kind.value in set(Outcome) else Outcome.FAIL
        entries = (*self._naming(trial), *self._with_the_same_cause(trial))
        return any(entry.accepts(outcome) for entry in entries)

    def _naming(self, trial: FuzzTrial) -> Iterator[KnownFailure]:
        """The entries for an earlier finding with these features. Its id ends in a digest."""
        stem = f"{suite_of(trial.request)}/fuzz/{trial.name}"
        for key, entry in self.known.items():
            case_id = f"{stem}-{key.case.rpartition('-')[2]}"
            if key.matches(Key(self.backend.name, self.dialect, case_id)):
                yield entry

    def _with_the_same_cause(self, trial: FuzzTrial) -> Iterator[KnownFailure]:
        """Outside the layers suite, the input must exercise all that the listed case does."""
        request, suite = trial.request, suite_of(trial.request)
        if isinstance(request, ForwardRequest):
            ids = {case for fault in self._faults_of(request) for case in fault.cases}
            yield from (entry for case, entry in self.listed.items() if case.id in ids)
            return
        types = {*trial.features, *_IN_ANY_INPUT}
        for case, entry in self.listed.items():
            cites = case.suite is suite and set(case.clauses) <= set(trial.clauses)
            if cites and case.clauses and layer_types(case) <= types:
                yield entry

    def _faults_of(self, request: ForwardRequest) -> Iterator[Fault]:
        options = options_of(request)
        source = parse_net(in_form_for(self.backend, request).prototxt, options.dialect)
        net = build_net(source, options)
        for use in (*layer_uses(net, source, request.outputs or ()).values(), net_use(net, source)):
            for fault in self.faults:
                if fault.type == use.type and traits.has_all(use.traits, fault.when):
                    yield fault


def _observations(
    cases: Sequence[Case], listed: Mapping[Case, KnownFailure], backend: BackendInfo
) -> Iterator[Observation]:
    """A case that is not listed counts as passed, which can only narrow a fault."""
    for case in cases:
        if uses := uses_as_sent(case_uses(case), case.clauses, backend.input_layers):
            entry = listed.get(case)
            support = _SUPPORT[(*entry.outcomes, Outcome.FAIL)[0]] if entry else Support.RIGHT
            yield Observation(case.id, uses, support)
