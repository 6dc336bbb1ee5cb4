"""The steps that the work names, and the line in which a terminal shows them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from caffe_conformance.cli.main import root
from caffe_conformance.cli.progress_line import line_of
from caffe_conformance.spec.progress import Step, in_steps, step, steps_under_way
from caffe_conformance.spec.text import screen_width

NET = """
layer { name: "data" type: "Input" top: "data" input_param { shape { dim: [1, 3, 8, 8] } } }
layer { name: "tanh" type: "TanH" bottom: "data" top: "tanh" }
"""
SLOW_WORK = """
import os, time
from caffe_conformance.cli import progress_line
from caffe_conformance.cli.output import print_notice
from caffe_conformance.harness.parallel import in_a_fork, process_count
from caffe_conformance.spec.progress import step

progress_line._QUIET_SECONDS, alone = 0, process_count(1000)
with step("counting", 4, "sheep"), progress_line.progress_shown():
    while os.isatty(2) and not progress_line._line._width:
        time.sleep(0.01)
    print_notice("a notice")
    assert process_count(1000) == alone
    assert in_a_fork(lambda: print_notice("from a fork") or 7) == 7
"""
STEPS = [
    Step("exporting", None, "", started=0),
    Step("calibrating", 40, "pictures", done=10, started=5),
    Step("forward pass", 120, "layers", done=7, started=64),
    Step("too brief", None, "", started=64.9),
]


def test_a_step_counts_and_ends_even_on_an_error():
    with pytest.raises(KeyError), step("outer"):  # noqa: PT012
        for index, _ in enumerate(in_steps("inner", "abc", 3, "letters")):
            seen = [(each.doing, each.done) for each in steps_under_way()[-2:]]
            assert seen == [("outer", 0), ("inner", index)]
        raise KeyError
    assert {"outer", "inner"}.isdisjoint(each.doing for each in steps_under_way())


def test_the_line_has_the_lasting_steps_and_the_time_left():
    counts = "calibrating: 10/40 pictures, 3:00 left > forward pass: 7/120 layers"
    assert line_of(STEPS, 0, 65, 100) == f"[1:05] exporting > {counts}"
    assert line_of(STEPS, 0, 65, 80) == f"[1:05] {counts}"


@pytest.mark.parametrize("columns", [1, 10, 30, 50])
def test_the_line_never_wraps_and_holds_no_control_character(columns):
    line = line_of([Step("loading \x1b[2J\n" + "模型" * 30, None, "", started=0)], 0, 3, columns)
    assert screen_width(line) < columns
    assert line.isprintable()


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
def test_a_terminal_shows_the_line_and_keeps_only_what_was_printed():
    screen, terminal = os.openpty()
    subprocess.run([sys.executable, "-c", SLOW_WORK], stderr=terminal, check=True, timeout=120)
    os.write(terminal, b"$")
    shown = ""
    while not shown.endswith("$"):
        shown += os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)
    assert "counting: 0/4 sheep" in shown
    first = ""
    for overwriting in shown.split("\n")[0].split("\r"):
        first = overwriting + first[len(overwriting) :]
    assert first.rstrip() == "a notice"


def test_nothing_shows_without_a_terminal():
    done = subprocess.run([sys.executable, "-c", SLOW_WORK], capture_output=True, check=True)
    assert done.stderr.splitlines() == [b"a notice", b"from a fork"]


@pytest.fixture
def net(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("net.prototxt").write_text(NET)
    return "net.prototxt"


@pytest.mark.parametrize(
    ("command", "verdict"),
    [("check", "loads"), ("check .", "2 files"), ("compare --against reference", "port agrees")],
)
def test_the_verdict_is_printed_when_the_report_goes_to_a_file(net, command, verdict):
    result = CliRunner().invoke(root, [*command.split(), net, "-o", "report.json"])
    assert result.exit_code == 0
    assert verdict in result.output.splitlines()[-1]


def test_export_prints_each_check_before_the_next_begins(net, monkeypatch):
    pytest.importorskip("onnxruntime")
    from caffe_conformance.export import verification

    events, carry_out = [], verification.carry_out
    monkeypatch.setattr("caffe_conformance.cli.export.emit", lambda line: events.append(line[:8]))
    monkeypatch.setattr(
        verification, "carry_out", lambda *given: events.append("begins") or carry_out(*given)
    )
    assert CliRunner().invoke(root, ["export", net, "-o", "net.onnx"]).exit_code == 0
    order = [each.strip() for each in events if each.strip() in ("begins", "agrees")]
    assert len(order) > 2
    assert order == ["begins", "agrees"] * (len(order) // 2)
