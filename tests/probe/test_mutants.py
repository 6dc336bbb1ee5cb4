import json
from dataclasses import replace

import pytest

from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.library.select import SLOW
from caffe_conformance.harness.library.specification import load_clauses
from caffe_conformance.harness.runner import run_case
from caffe_conformance.probes.mutants.run import (
    all_mutants,
    run_mutants,
    unmutated,
    untested_clauses,
)
from caffe_conformance.spec.contract import Suite

ONE_TIE = """
format: 1
suite: accuracy
cases:
  - id: mine/tie
    why: Two classes tie.
    clauses: [ACC-TIES]
    dialects: [caffe-1.0]
    scores: [[0.5, 0.5]]
    labels: [1]
    expect: {accuracy: %s}
"""


@pytest.fixture(scope="module")
def library():
    return load_cases()


def mutant_called(mistake):
    return next(mutant for mutant in all_mutants() if mutant.mistake == mistake)


def one_tie(folder, accuracy=1):
    path = folder / "tie.yaml"
    path.write_text(ONE_TIE % accuracy)
    return path


@pytest.mark.parametrize("suite", Suite)
def test_the_unmutated_code_passes_every_case(library, suite):
    session = unmutated()
    failed = [
        (case.id, dialect)
        for case in library
        if case.suite is suite and SLOW not in case.tags
        for dialect in case.expectations
        if run_case(session, case, dialect).outcome not in ("pass", "unspecified")
    ]
    assert failed == []


@pytest.mark.parametrize(
    ("suite", "slow"),
    [
        *((each, False) for each in Suite),
        pytest.param(Suite.ACCURACY, True, marks=pytest.mark.slow),
    ],
)
def test_every_mutant_is_caught(library, suite, slow):
    mutants = [each for each in all_mutants() if each.suite is suite and each.slow is slow]
    results = run_mutants(mutants, library, first_only=True)
    assert len(results) > (0 if slow else 40)
    assert [
        (f.mutant.clause, f.mutant.mistake, f.survives_in) for f in results if f.survives_in
    ] == []


def test_only_undefined_behaviour_has_no_mutant():
    assert untested_clauses(list(Suite)) == ["ACC-UNDEFINED"]


def test_mutants_are_distinct_and_break_a_clause_of_their_own_suite():
    mutants = all_mutants()
    assert len({(mutant.clause, mutant.mistake) for mutant in mutants}) == len(mutants)
    assert all(load_clauses()[mutant.clause].suite is mutant.suite for mutant in mutants)


def test_an_exception_is_not_a_catch(tmp_path):
    raising = replace(mutant_called("gives a percentage"), answer=lambda _: 1 / 0)
    (result,) = run_mutants([raising], load_cases([one_tie(tmp_path)]))
    assert result.caught_by == ()


def test_a_case_with_a_wrong_expectation_catches_nothing(tmp_path):
    (result,) = run_mutants(
        [mutant_called("gives a percentage")], load_cases([one_tie(tmp_path, 0.5)])
    )
    assert result.caught_by == ()


def test_each_dialect_must_catch_a_mutant_itself(cli, tmp_path):
    done = cli("cases", "mutants", "--cases", one_tie(tmp_path), "--format", "json")
    results = {result["mistake"]: result for result in json.loads(done.stdout)["mutants"]}
    result = results["the lower index wins, as in argmax"]
    assert (result["caught_by"], result["survives_in"]) == (["mine/tie"], ["caffe-master"])
    assert done.returncode == 1


def test_the_command_names_the_cases_and_the_untested_clauses(cli):
    done = cli("cases", "mutants", "--clause", "ACC-ALL-IGNORED")
    assert done.returncode == 0
    assert "caught by accuracy/" in done.stdout
    assert "Clauses that no mutant tests: ACC-UNDEFINED" in done.stdout


@pytest.mark.parametrize(
    ("clause", "message"), [("ACC-TIE", "did you mean `ACC-TIES`"), ("ACC-UNDEFINED", "no mutant")]
)
def test_nothing_selected_is_no_verdict(cli, clause, message):
    done = cli("cases", "mutants", "--clause", clause)
    assert done.returncode == 2
    assert message in done.stderr
