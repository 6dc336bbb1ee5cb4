"""What a CI job relies on: a log of plain text, a bounded time, whole files and true statuses."""

import json
import re
import resource
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from caffe_conformance.spec.text import without_log_commands
from tests.harness.support import CASES, miniature, outcomes, own_cases, program

FORGED = "##[error]a\n::error::b\n \t::stop-commands::c\r::d ###[e] ##vso[task.complete]"
OBEYED = re.compile(r"(?:^|\r)\s*::|##\w*\[", re.MULTILINE)
SHOUTS = f"""
import sys

class Backend:
    name = "::name ##[error]"

    def accuracy(self, request):
        print({FORGED!r}, file=sys.stderr)
        raise ValueError({FORGED!r})
"""


@pytest.mark.parametrize("name", ["terminal", "json", "markdown", "html", "junit"])
def test_users_text_is_no_command_in_any_format(cli, tmp_path, name):
    (tmp_path / "shouts.py").write_text(SHOUTS)
    why = "why: " + json.dumps("::" + FORGED)
    (tmp_path / "c.yaml").write_text(CASES.replace("why: The label has the best score.", why))
    arguments = ("run", "--backend", "shouts.py:Backend", "--cases", "c.yaml", "--format", name)
    done = cli(*arguments, "--report-dir", "out", cwd=tmp_path)
    assert (done.returncode, "stop-commands" in done.stdout) == (1, True)
    assert not OBEYED.search(done.stdout + done.stderr)
    if name == "json":
        assert json.loads(done.stdout) == json.loads((tmp_path / "out/report.json").read_text())
    if name == "junit":
        saved = (tmp_path / "out/junit.xml").read_text()
        assert ElementTree.canonicalize(done.stdout) == ElementTree.canonicalize(saved)


@pytest.mark.parametrize("arguments", [[FORGED], ["check", FORGED], ["run", "--case", FORGED]])
def test_users_text_is_no_command_in_an_error(cli, arguments):
    done = cli(*arguments)
    assert (done.returncode, "stop-commands" in done.stderr) == (2, True)
    assert not OBEYED.search(done.stderr)


def test_ordinary_text_and_our_own_annotations_are_left_alone():
    text = "## [a link]\n# Heading\nBlob::Reshape failed\n"
    assert without_log_commands(text) == text
    assert without_log_commands("::error::x", keep_line_commands=True) == "::error::x"


def faulty_cases(folder, top_ks):
    case = "  - {{id: accuracy/own/c{}, why: A., clauses: [ACC-TIES], scores: [[1, 0]], labels: [0]"
    lines = (
        case.format(i) + f", top_k: {k}, expect: {{accuracy: 1}}}}\n" for i, k in enumerate(top_ks)
    )
    (folder / "c.yaml").write_text("format: 1\nsuite: accuracy\ncases:\n" + "".join(lines))
    return ("--cases", folder / "c.yaml", "--format", "json", "--timeout", 0.3)


def test_a_backend_that_never_replies_is_given_up(cli, tmp_path):
    done = cli("run", "--backend", program("says-nothing"), *faulty_cases(tmp_path, [2] * 200))
    messages = [result["message"] for result in json.loads(done.stdout)["results"]]
    assert [message.startswith("not run") for message in messages] == [False] * 3 + [True] * 197
    hint, error = done.stderr.splitlines()
    assert hint.startswith("note: no reply yet")
    assert hint.endswith("does it flush its output?")
    assert (done.returncode, "to 3 cases in a row" in error) == (2, True)


def test_a_backend_that_hangs_on_a_few_cases_in_a_row_is_not_given_up(cli, tmp_path):
    cases = faulty_cases(tmp_path, [1, 2, 2, 2, 2, 1])
    done = cli("run", "--backend", program("says-nothing"), *cases)
    assert (outcomes(done.stdout), done.returncode) == (["pass", *["timeout"] * 4, "pass"], 1)


def test_a_full_disk_leaves_the_report_folder_as_it_was(cli, tmp_path):
    arguments = ["run", *own_cases(tmp_path), "--report-dir", tmp_path / "out"]
    cli(*arguments, "--backend", "reference")
    before = {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    limit = len(before["report.html"]) // 2
    assert len(before["report.json"]) < limit
    done = subprocess.run(
        [sys.executable, "-B", "-m", "caffe_conformance", *arguments, "--backend", "vectorized"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, "report.html: cannot write" in done.stderr) == (2, True)
    assert {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()} == before


def run_patched(patch, *arguments, env=None):
    script = f"import os, pathlib\n{patch}\nfrom caffe_conformance.cli.main import main; main()"
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


def test_sigterm_leaves_no_draft(tmp_path):
    patch = "pathlib.Path.replace = lambda *_: os.kill(os.getpid(), 15)"
    done = run_patched(patch, "cases", "schema", "-o", tmp_path / "schema.json")
    assert (done.returncode, list(tmp_path.iterdir())) == (-signal.SIGTERM, [])


@pytest.mark.parametrize("exception", ["KeyError", "EOFError"])
def test_a_bug_is_no_verdict(tmp_path, exception):
    patch = f"def fail(*_): raise {exception}('oops')\npathlib.Path.replace = fail"
    done = run_patched(patch, "cases", "schema", "-o", tmp_path / "schema.json", env={})
    assert (done.returncode, done.stderr.count("\n")) == (2, 2)
    assert re.match(f"error: internal error: .*{exception}", done.stderr)


def test_junit_has_only_the_attributes_that_jenkins_allows(cli, tmp_path):
    done = cli("run", "--backend", miniature("Declines"), *own_cases(tmp_path), "--format", "junit")
    root = ElementTree.fromstring(done.stdout)
    assert root.attrib.keys() <= {"name", "time", "tests", "failures", "errors"}
    assert root[0].get("skipped") == "1"


def test_a_page_on_standard_output_keeps_the_styles_that_its_policy_allows(cli, tmp_path):
    done = cli("run", *own_cases(tmp_path), "--format", "html", "--report-dir", tmp_path)
    assert done.stdout.rstrip() == (tmp_path / "report.html").read_text().rstrip()
