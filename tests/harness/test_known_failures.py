"""A known-failures file changes the exit status, and never the score."""

import json

import pytest

from caffe_conformance import InputError
from caffe_conformance.harness.known_failures_file import (
    Key,
    KnownFailure,
    known_failures_text,
    read_known_failures,
    write_known_failures,
)
from caffe_conformance.harness.results import Outcome
from tests.harness.support import invoke, miniature, outcomes, own_cases

FAILING = Key("Miscounts", "caffe-1.0", "accuracy/own/faulty")
PASSING = FAILING._replace(case="accuracy/own/before")
GONE = FAILING._replace(case="accuracy/own/gone")
EVERY = FAILING._replace(case="accuracy/own/*")
ANY_OUTCOME = KnownFailure("our reason")
ANOTHERS = PASSING._replace(backend="another")


def stating(*outcomes, flaky=False):
    return KnownFailure("our reason", tuple(map(Outcome, outcomes)), flaky)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "known.yaml"


@pytest.fixture
def run(tmp_path, file):
    def run(listed, *arguments, flag="--known-failures", backend="Miscounts"):
        if listed is not None:
            known = listed if isinstance(listed, dict) else dict.fromkeys(listed, ANY_OUTCOME)
            file.write_text(known_failures_text(known))
        common = ["--backend", miniature(backend), "--in-process", "--format", "json"]
        return invoke("run", *common, *own_cases(tmp_path), flag, file, *arguments)

    return run


@pytest.mark.parametrize(
    ("listed", "status", "stale"),
    [
        ([], 1, []),
        ([FAILING], 0, []),
        ([FAILING._replace(dialect="caffe-master")], 1, []),
        ([FAILING, ANOTHERS], 0, []),
        ([FAILING, PASSING], 1, [f"{PASSING} now passes"]),
        ([FAILING, GONE], 1, [f"{GONE} matches no case"]),
    ],
)
def test_status_and_stale_entries(run, listed, status, stale):
    done = run(listed)
    assert outcomes(done.stdout) == ["pass", "fail", "pass"]
    assert (done.exit_code, json.loads(done.stdout)["stale_known_failures"]) == (status, stale)


def test_an_entry_outside_a_partial_run_is_not_stale(run):
    assert run([FAILING], "--case", PASSING.case).exit_code == 0


@pytest.mark.parametrize(
    ("backend", "reason"),
    [
        ("Miscounts", "fail: accuracy is 0, where Caffe gives 1"),
        ("Declines", "unsupported: only top-1"),
    ],
)
def test_a_written_file_gates_the_same_run(run, file, backend, reason):
    assert run(None, flag="--write-known-failures", backend=backend).exit_code == 0
    written = KnownFailure(reason, (reason.partition(":")[0],))
    assert read_known_failures(file) == {FAILING._replace(backend=backend): written}
    assert run(None, "--strict", backend=backend).exit_code == 0


def test_rewriting_keeps_reasons_and_others_entries_and_drops_the_stale(run, file):
    run([FAILING, PASSING, GONE, ANOTHERS], flag="--write-known-failures")
    assert read_known_failures(file) == {FAILING: stating("fail"), ANOTHERS: ANY_OUTCOME}


def test_a_file_that_is_not_ours_is_never_overwritten(run, file):
    file.write_text("jobs: []\n")
    with pytest.raises(InputError, match="unknown key `jobs`"):
        run(None, flag="--write-known-failures")
    assert file.read_text() == "jobs: []\n"


def test_any_name_and_reason_survive_a_rewrite(file):
    known = {
        Key("null", "ssd", "a/b"): KnownFailure("caf\u00e9: #1\n\x1b[0m \x85 'x'"),
        Key("1", "ssd", "c"): KnownFailure("~"),
        Key("*", "ssd+yolo", "*"): stating("fail", "crash", flaky=True),
    }
    file.write_text(known_failures_text(known), encoding="utf-8-sig", newline="\r\n")
    assert read_known_failures(file) == known


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ("- {case: a, backend: b}", ":3: `reason` is missing"),
        ("- {case: a, backend: b, reason: ' '}", ":3: `reason` is empty"),
        ("- {case: a, backend: b, reasons: c}", ":3: unknown key `reasons`"),
        ("- {case: a, backend: b, reason: c, dialect: sd}", ":3: unknown dialect `sd`"),
        ("- {case: a, backend: b, reason: c, dialect: ssd+yol}", ":3: unknown extension `yol`"),
        ("- {case: a, backend: b, reason: c, outcome: pass}", ":3: unknown outcome `pass`"),
        ("- {case: a, backend: b, reason: c, outcome: []}", ":3: `outcome` is empty"),
        ("- {case: a, backend: b, reason: c}\n" * 2, ":4: a on b as caffe-1.0 is listed twice"),
    ],
)
def test_a_bad_entry_is_named_with_its_line(file, entries, message):
    file.write_text(f"format: 1\nknown_failures:\n{entries}")
    with pytest.raises(InputError, match=message):
        read_known_failures(file)


def test_a_newer_format_is_refused(file):
    file.write_text("format: 2\nwaivers: []\n")
    with pytest.raises(InputError, match="has format 2"):
        read_known_failures(file)


def test_a_file_for_other_backends_only_is_noted(run):
    assert "are for another, not Miscounts" in run([ANOTHERS]).stderr
    assert run([FAILING, ANOTHERS]).stderr == ""


@pytest.mark.parametrize(
    ("known", "status", "stale"),
    [
        ({FAILING: stating("fail")}, 0, []),
        ({FAILING: stating("crash", "fail")}, 0, []),
        ({FAILING: stating("unsupported")}, 1, ["is listed as unsupported, and is now fail"]),
        ({FAILING: stating("crash", flaky=True)}, 1, ["is listed as crash, and is now fail"]),
        ({FAILING: ANY_OUTCOME, PASSING: stating("fail", flaky=True)}, 0, []),
        ({FAILING: ANY_OUTCOME, GONE: stating(flaky=True)}, 1, ["matches no case"]),
        ({EVERY: stating("fail")}, 0, []),
        ({Key("Mis*", "*", "*/faulty"): stating("fail")}, 0, []),
        ({EVERY: stating("crash")}, 1, ["is listed as crash, and is now fail"]),
        ({EVERY: stating(), FAILING: stating("crash")}, 1, ["is listed as crash, and is now fail"]),
        ({FAILING: ANY_OUTCOME, Key("*", "*", "*/own/[ab]*"): ANY_OUTCOME}, 1, ["now passes"]),
        ({FAILING: ANY_OUTCOME, GONE._replace(case="gone/*"): ANY_OUTCOME}, 1, ["matches no case"]),
    ],
)  # fmt: skip
def test_outcomes_globs_and_flaky_entries(run, known, status, stale):
    done = run(known)
    notes = [note.split(" ", 5)[5] for note in json.loads(done.stdout)["stale_known_failures"]]
    assert (done.exit_code, notes) == (status, stale)


def test_a_glob_is_not_stale_when_its_failure_was_not_run(run):
    assert run({EVERY: stating("fail")}, "--case", PASSING.case).exit_code == 0


def test_a_written_gap_does_not_excuse_a_wrong_answer(run, file):
    run(None, flag="--write-known-failures", backend="Declines")
    file.write_text(file.read_text().replace("Declines", "Miscounts"))
    assert run(None, "--strict").exit_code == 1
    run(None, flag="--write-known-failures")
    reason = "fail: accuracy is 0, where Caffe gives 1"
    assert read_known_failures(file) == {FAILING: KnownFailure(reason, ("fail",))}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({EVERY: stating("fail")}, {EVERY: stating("fail")}),
        ({FAILING: stating("crash", flaky=True)}, {FAILING: stating("crash", "fail", flaky=True)}),
        ({PASSING: stating(flaky=True), FAILING: stating("error")}, {PASSING: stating(flaky=True), FAILING: stating("fail")}),  # noqa: E501
    ],
)  # fmt: skip
def test_rewriting_keeps_globs_and_flaky_entries(run, file, before, after):
    assert run(before, flag="--write-known-failures").exit_code == 0
    assert read_known_failures(file) == after


def test_rewriting_keeps_every_comment_with_its_entry(tmp_path):
    (file := tmp_path / "known.yaml").write_text(
        "# Ours\nformat: 1\nknown_failures:\n"
        "# above c\n- {case: c, backend: x, reason: 'bug #7'}  # beside c\n"
        "# above b\n- {case: b, backend: x, reason: fixed}\n"
        "- case: a\n  backend: x\n  reason: |  # inside a\n    # text\n"
    )
    known = {key: entry for key, entry in read_known_failures(file).items() if key.case != "b"}
    write_known_failures(file, known)
    assert read_known_failures(file) == known
    assert [line for line in file.read_text().splitlines() if line.startswith(("#", "-"))] == [
        *("# Ours", "# inside a", "- case: a"),
        *("# above c", "# beside c", "- case: c", "# above b"),
    ]
