"""Every command of the README and the docs runs as written, and prints what the page shows.

`sh` blocks are run; so are the `$` lines of `console` blocks, whose output must match (`...`
stands for any lines). `python` blocks are run too. A block under `<!-- file: NAME -->` is saved
as NAME. A command must exit with 0, unless it ends in `# exits with 1` or `# exits with 2`.
`shell` blocks are for what cannot run here: installs, `make` and placeholders.
`<!-- needs: cv2 caffe -->` lists the modules, or `caffe` or `opencv5`, that later blocks need.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(?:<!-- file: (\S+) -->\n+)?^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PROMPT = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.MULTILINE)
SECONDS = re.compile(r"\d[\d.]* ?m?s\b")
STATUS = re.compile(r"# exits with (\d)$")
NEEDS = re.compile(r"<!-- needs: (.*?) -->")
FIXTURES = {"caffe": "caffe_python", "opencv5": "opencv5_python"}


def commands(language, body):
    """Each command of a block, with the output that the page shows for it, if any."""
    if language == "sh":
        return [(line, None) for line in body.replace("\\\n", " ").splitlines() if line.strip()]
    if language == "console":
        parts = PROMPT.split(body)[1:]
        return [(line, shown or None) for line, shown in zip(parts[::2], parts[1::2], strict=True)]
    return []


def lines_of(text):
    return "".join(line.rstrip() + "\n" for line in SECONDS.sub("TIME", text).strip().splitlines())


def shows(shown, printed):
    pieces = re.split(r"^ *\.\.\.\n", lines_of(shown), flags=re.MULTILINE)
    return re.fullmatch(r"(?:.*\n)*?".join(map(re.escape, pieces)), lines_of(printed)) is not None


def run(command, folder, program):
    path = os.pathsep.join(
        [str(program.parent), str(Path(sys.executable).parent), *os.get_exec_path()]
    )
    return subprocess.run(
        ["bash", "-c", command],
        cwd=folder,
        env=os.environ | {"PATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=600,
        check=False,
    )


def runnable(page):
    blocks = BLOCK.findall(page.read_text())
    return any(language in ("sh", "console", "python") and not name for name, language, _ in blocks)


def blocks_of(page, request):
    """The page's blocks in order. The test is skipped on reaching a need that is not met."""
    parts = ["", *NEEDS.split(page.read_text())]
    for needs, text in zip(parts[::2], parts[1::2], strict=True):
        for need in needs.split():
            if need in FIXTURES:
                request.getfixturevalue(FIXTURES[need])
            else:
                pytest.importorskip(need)
        yield from BLOCK.findall(text)


@pytest.mark.parametrize("page", list(filter(runnable, PAGES)), ids=lambda page: page.name)
def test_commands_run_as_written(page, tmp_path, request, preloaded_command):
    folder = tmp_path / "a folder"
    shutil.copytree(CHECKOUT / "examples", folder / "examples")
    for name, language, body in blocks_of(page, request):
        if name:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(body)
        elif language == "python":
            done = run(shlex.join(["python", "-c", body]), folder, preloaded_command)
            assert done.returncode == 0, f"{body}\n{done.stdout}"
        for command, shown in commands(language, body):
            done = run(command, folder, preloaded_command)
            report = f"$ {command}\n{done.stdout}"
            stated = STATUS.search(command)
            assert done.returncode == (int(stated[1]) if stated else 0), report
            assert "Traceback (most recent call last)" not in done.stdout, report
            assert shown is None or shows(shown, done.stdout), report


def test_shown_output_must_match_line_for_line():
    assert shows("a\n...\nd in 0.1 s\n", "a\nb\nc\nd in 2.5 s\n")
    assert not shows("a\nc\n", "a\nb\nc\n")
    assert not shows("a\n", "a\nb\n")
