import json
from types import SimpleNamespace

import pytest

from caffe_backends.reference import Reference
from caffe_conformance.harness.backends.registry import load_backend
from caffe_conformance.harness.backends.session import session_of
from caffe_conformance.probes.identify.accuracy import QUESTIONS
from caffe_conformance.probes.identify.verdict import identify
from caffe_conformance.probes.mutants.run import all_mutants
from caffe_conformance.spec.dialects import DIALECTS
from tests.probe import faulty


def rules(identity):
    return {trait.question: trait.rule for trait in identity.traits}


def differences(identity, dialect):
    (likeness,) = (each for each in identity.dialects if each.dialect == dialect)
    return [difference.question for difference in likeness.differences]


@pytest.mark.parametrize("dialect", DIALECTS)
def test_net_probes_tell_every_dialect_apart(dialect):
    assert identify(session_of(Reference()), dialect).matches == (dialect,)


@pytest.mark.parametrize("method", ["shapes", "forward"])
def test_a_backend_without_accuracy_is_identified_by_nets(method):
    backend = SimpleNamespace(name="nets", **{method: getattr(Reference(), method)})
    assert identify(session_of(backend), "caffe-master").matches == ("caffe-master",)


def test_dialects_that_rank_alike_are_both_named(cli):
    done = cli("backends", "identify", "vectorized")
    assert done.returncode == 0
    assert "Matches caffe-1.0 and ssd, which answer these probes alike." in done.stdout


def test_real_caffe_is_1_0(cli, caffe_python):
    document = json.loads(cli("backends", "identify", "caffe", "--format", "json").stdout)
    assert (document["format"], document["matches"]) == (1, ["caffe-1.0"])


def test_argmax_matches_nothing_and_is_nearest_to_the_sort():
    identity = identify(session_of(load_backend("numpy-argmax")))
    assert (identity.matches, identity.nearest) == ((), ("caffe-1.0", "ssd"))
    assert rules(identity)["ties"] == "lower-index-wins"
    assert rules(identity)["nan-among-numbers"] == "highest"
    assert differences(identity, "caffe-1.0") == ["ties", "only-nan"]


def test_torch_topk_has_no_tie_rule(cli):
    pytest.importorskip("torch")
    assert "A tie: no consistent rule" in cli("backends", "identify", "torch").stdout


@pytest.mark.parametrize(
    ("mistake", "question", "rule"),
    [
        ("the true class wins, as in in_top_k", "ties", "for-label"),
        ("the lower index wins with over 16 classes", "ties", "inconsistent"),
        ("rounds labels", "labels", "rounded"),
        ("rounds labels down", "labels", "floored"),
        ("rounds labels up", "labels", "ceiled"),
        ("compares labels as floats", "labels", "unconverted"),
        ("keeps them in the denominator", "ignored-label", "a-miss"),
        ("counts them as hits", "ignored-label", "a-hit"),
        ("ignores ignore_label", "ignored-label", "scored"),
        ("gives 0", "all-ignored", "0"),
        ("gives NaN for an empty class", "empty-class", "nan"),
        ("leaves empty classes out", "empty-class", "left-out"),
        ("misses on any NaN", "only-nan", "always-a-miss"),
    ],
)
def test_a_known_mistake_is_named(mistake, question, rule):
    mutant = next(each for each in all_mutants() if each.mistake == mistake)
    identity = identify(session_of(SimpleNamespace(name="mutant", accuracy=mutant.answer)))
    assert rules(identity)[question] == rule
    assert question in differences(identity, "caffe-1.0")


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.id)
def test_the_probes_tell_every_rule_from_the_others(question):
    assert len({rule.readings for rule in question.rules}) == len(question.rules)


def test_a_crash_costs_only_its_own_question(cli):
    done = cli("backends", "identify", f"{faulty.__file__}:AbortsOnNan")
    assert done.returncode == 0
    assert "the higher class index wins" in done.stdout
    assert "A row of NaN: the backend crashes on it" in done.stdout


def test_a_constant_answer_follows_no_rule():
    identity = identify(session_of(faulty.Constant()))
    assert set(rules(identity).values()) == {"inconsistent", "no-second-top"}
    assert not identity.matches


@pytest.mark.parametrize("name", ["RefusesEverything", "SupportsNothing"])
def test_no_answers_give_no_verdict(cli, name):
    done = cli("backends", "identify", f"{faulty.__file__}:{name}")
    assert done.returncode == 2
    assert "too few probes" in done.stderr
    assert "Matches" not in done.stdout
