"""What holds for every command: its help, and the streams that a shell may give it."""

import os
import pty
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from caffe_conformance.cli.main import root

COMMAND = [sys.executable, "-m", "caffe_conformance"]
LENET = ["check", "examples/lenet/lenet.prototxt"]
ONE_FAILURE = ["run", "--backend", "numpy-argmax", "--case", "accuracy/ties/label-is-higher-index"]


def command_paths(command, path=()):
    yield path
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from command_paths(command.get_command(context, name), (*path, name))


@pytest.mark.parametrize(
    "path", [*command_paths(root), ("report", "diff"), ("report", "schema")], ids=" ".join
)
def test_help_names_the_command_and_cuts_no_summary_short(path):
    result = CliRunner().invoke(root, [*path, "--help"], prog_name="cc", terminal_width=78)
    assert result.exit_code == 0
    assert result.output.startswith(" ".join(["Usage: cc", *path]))
    assert "..." not in result.output.partition("\nCommands:")[2]


@pytest.mark.parametrize("arguments", [LENET, ONE_FAILURE, ["explain"], ["cases", "schema"]])
def test_a_closed_pipe_ends_a_command_quietly(checkout, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run(
            [*COMMAND, *arguments], cwd=checkout, stdout=pipe, stderr=subprocess.PIPE, check=False
        )
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("closing", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
def test_a_closed_stream_leaves_the_verdict_alone(tmp_path, closing):
    script = ["sh", "-c", f'"$@" {closing}', "sh"]
    command = [*script, *COMMAND, *ONE_FAILURE, "--report-dir", tmp_path]
    done = subprocess.run(command, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (1, b"")
    assert '"fail"' in (tmp_path / "report.json").read_text()


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_no_color_is_set(no_color, coloured):
    ours, theirs = pty.openpty()
    with os.fdopen(theirs, "wb") as terminal:
        environment = {**os.environ, "NO_COLOR": no_color}
        subprocess.run([*COMMAND, *ONE_FAILURE], env=environment, stdout=terminal, check=False)
    with os.fdopen(ours, "rb", buffering=0) as screen:
        shown = screen.read(4096)
    assert b"ACC-TIES" in shown
    assert (b"\x1b[" in shown) == coloured


@pytest.mark.parametrize(
    ("name", "flags", "start"),
    [
        ("run.json", [], "{"),
        ("run.HTML", [], "<!doctype html>"),
        ("run.xml", [], "<?xml"),
        ("run.svg", [], "<svg"),
        ("run.md", [], "# "),
        ("run.txt", [], "caffe-conformance"),
        ("run.json", ["--format", "terminal"], "caffe-conformance"),
    ],
)
def test_the_outputs_suffix_chooses_the_format_unless_one_is_named(tmp_path, name, flags, start):
    CliRunner().invoke(root, [*ONE_FAILURE, *flags, "-o", str(tmp_path / name)])
    assert (tmp_path / name).read_text().lower().startswith(start)


def test_a_suffix_of_a_format_that_the_command_lacks_is_refused(cli, checkout, tmp_path):
    done = cli(*LENET, "-o", tmp_path / "net.svg", cwd=checkout)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "choose a --format" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["run", "--case", "mine.yaml"], "give a file with --cases"),
        (["run", "--cases", "accuracy/ties"], "choose by id with --case"),
        (["report", "."], "give the report.json in it"),
    ],
)
def test_a_likely_slip_is_named(cli, tmp_path, arguments, hint):
    done = cli(*arguments, cwd=tmp_path)
    assert (done.returncode, hint in done.stderr) == (2, True)


@pytest.mark.parametrize("name", ["table", "TERMINAL"])
@pytest.mark.parametrize("arguments", [["cases", "list", "--tag", "slow"], ONE_FAILURE])
def test_table_and_terminal_name_the_same_format(arguments, name):
    named, default = (CliRunner().invoke(root, arguments + f) for f in (["--format", name], []))
    assert (named.exit_code, named.stdout) == (default.exit_code, default.stdout)


@pytest.mark.parametrize("arguments", [["check", "absent.prototxt"], ["check", "--no-such-flag"]])
def test_an_error_that_cannot_be_printed_is_still_no_verdict(arguments):
    done = subprocess.run(["sh", "-c", '"$@" 2>/dev/full', "sh", *COMMAND, *arguments], check=False)
    assert done.returncode == 2
