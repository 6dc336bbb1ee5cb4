"""The `run` command: what is run, where the report goes, and the exit status."""

import json
import shlex

import pytest

from caffe_conformance import InputError
from caffe_conformance.harness.backends import registry
from tests.harness.support import invoke, miniature, outcomes, own_cases, program


@pytest.fixture
def run(tmp_path):
    return lambda *arguments: invoke("run", *own_cases(tmp_path), "--format", "json", *arguments)


def columns(done):
    results = json.loads(done.stdout)["results"]
    return list(dict.fromkeys((result["backend"], result["dialect"]) for result in results))


@pytest.mark.parametrize(
    ("name", "flags", "outcome", "status"),
    [
        ("Sound", [], "pass", 0),
        ("Miscounts", [], "fail", 1),
        ("Aborts", [], "crash", 1),
        ("Declines", [], "unsupported", 0),
        ("Declines", ["--strict"], "unsupported", 1),
    ],
)
def test_a_fault_costs_its_case_and_sets_the_status(run, name, flags, outcome, status):
    done = run("--backend", miniature(name), *flags)
    assert (outcomes(done.stdout), done.exit_code) == (["pass", outcome, "pass"], status)


def test_the_default_is_the_built_in_backends_that_are_present(run, monkeypatch):
    absent = registry.EntryPoint("cython", "absent:Kernel", registry.ENTRY_POINT_GROUP)
    monkeypatch.setitem(registry.registered(), "cython", absent)
    done = run("--dialect", "caffe-1.0")
    assert columns(done) == [("reference", "caffe-1.0"), ("vectorized", "caffe-1.0")]
    assert "left out `cython`" in done.stderr
    with pytest.raises(registry.Unavailable, match="`cython` is not available"):
        run("--backend", "cython")


def test_all_installed_adds_to_the_backends_named(run, monkeypatch):
    for name in set(registry.registered()) - {"reference", "numpy-argmax"}:
        monkeypatch.delitem(registry.registered(), name)
    done = run("--all-installed", "--backend", program("none"), "--backend", "reference")
    assert list(dict(columns(done))) == ["reference", "numpy-argmax", "program"]


@pytest.mark.parametrize(
    ("name", "flags", "judged"),
    [
        ("Sound", [], ["caffe-1.0"]),
        ("Sound", ["--dialect", "caffe-master"], ["caffe-master"]),
        ("ClaimsTwoDialects", [], ["caffe-1.0", "caffe-master"]),
        ("ClaimsTwoDialects", ["--dialect", "caffe-master"], ["caffe-master"]),
    ],
)
def test_dialects_judged(run, name, flags, judged):
    done = run("--backend", miniature(name), "--in-process", *flags)
    assert columns(done) == [(name, dialect) for dialect in judged]
    narrowed = "--dialect caffe-master" in json.loads(done.stdout)["partial_because"]
    assert narrowed == (name == "ClaimsTwoDialects" and bool(flags))


def test_backends_run_side_by_side_and_are_reported_in_order(run, tmp_path, monkeypatch):
    (tmp_path / "meeting").mkdir()
    monkeypatch.setenv("MEETING_FOLDER", str(tmp_path / "meeting"))
    specs = [miniature("MeetsAnotherToo"), "vectorized", miniature("MeetsAnother")]
    done = run(*(f"--backend={spec}" for spec in specs), "--dialect", "caffe-1.0")
    assert list(dict(columns(done))) == ["MeetsAnotherToo", "vectorized", "MeetsAnother"]
    assert outcomes(done.stdout) == ["pass"] * 9


def test_a_backend_given_up_leaves_a_report_but_no_verdict(run, tmp_path):
    known = tmp_path / "known.yaml"
    done = run(
        "--backend", program("starts", tmp_path / "log", "ynnn"), "--write-known-failures", known
    )
    assert (outcomes(done.stdout), done.exit_code) == (["pass", "crash", "crash"], 2)
    assert "after 3 tries" in done.stderr
    assert not known.exists()


def test_reports_go_to_a_file_and_a_folder(run, tmp_path):
    done = run(
        "--backend", "reference", "-o", tmp_path / "a.json", "--report-dir", tmp_path / "all"
    )
    assert (done.stdout, done.exit_code) == ("", 0)
    assert (tmp_path / "a.json").read_text() == (tmp_path / "all" / "report.json").read_text()


def test_a_report_never_replaces_a_case_file(run, tmp_path):
    with pytest.raises(InputError, match="also uses this file"):
        run("-o", tmp_path / "cases.yaml")


def test_prints_in_process_stay_out_of_the_report(cli, tmp_path):
    arguments = ["--backend", miniature("Chatters"), "--in-process", "--format", "json"]
    done = cli("run", *arguments, *own_cases(tmp_path))
    assert outcomes(done.stdout) == ["pass"] * 3
    assert done.stderr.count('{"id":1,"accuracy":0}') == 4


def test_the_rerun_command_runs_the_failure_alone(tmp_path):
    (folder := tmp_path / "it's here").mkdir()
    report = invoke("run", "--backend", program("unknown-key"), *own_cases(folder)).stdout
    (command,) = (line.partition("rerun: ")[2] for line in report.splitlines() if "rerun: " in line)
    assert outcomes(invoke(*shlex.split(command)[1:], "--format", "json").stdout) == ["error"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--dialect", "master"], "did you mean `caffe-master`"),
        (["--backend", program("none"), "--backend", program("prints")], "both named `program`"),
        (["--backend", program("greets", '{"protocol":1,"name":"x","methods":["shapes"]}')], "no selected case applies"),  # noqa: E501
        (["--known-failures", "absent.yaml"], "absent.yaml: cannot read"),
    ],
    ids=range(4),
)  # fmt: skip
def test_no_verdict(run, arguments, message):
    with pytest.raises(InputError, match=message):
        run(*arguments)


@pytest.mark.parametrize("seconds", ["0", "-1", "nan"])
def test_a_time_limit_must_be_positive(run, seconds):
    assert run("--timeout", seconds).exit_code == 2


def test_a_backend_that_will_not_start_is_one_message_and_status_2(cli, tmp_path):
    done = cli("run", "--backend", miniature("FailsToStart"), *own_cases(tmp_path))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    ("flags", "judged"),
    [
        ([], ["caffe-1.0", "caffe-1.0+deeplab", "caffe-1.0+yolo"]),
        (["--dialect", "caffe-1.0"], ["caffe-1.0"]),
        (["--dialect", "caffe-1.0+segnet"], ["caffe-1.0", "caffe-1.0+segnet"]),
    ],
)
def test_an_extension_is_scored_only_if_it_is_claimed(flags, judged):
    spec = miniature("ClaimsAnExtension")
    done = invoke("run", "--backend", spec, "--in-process", "--format", "json", *flags)
    document = json.loads(done.stdout)
    assert [dialect for _, dialect in columns(done)] == judged
    assert all(each["message"].endswith(each["dialect"]) for each in document["results"])
    assert bool(document["partial_because"]) == bool(flags)


def test_a_backend_that_answers_nothing_gets_no_verdict(tmp_path):
    (adapter := tmp_path / "refusing.py").write_text(
        "import caffe_conformance as cc\n"
        "class Refusing:\n"
        "    name = 'refusing'\n"
        "    def accuracy(self, request): raise cc.Unsupported('not yet')\n"
    )
    done = invoke("run", *own_cases(tmp_path), "--backend", f"{adapter}:Refusing")
    assert (done.exit_code, "no case was answered" in done.stderr) == (2, True)
