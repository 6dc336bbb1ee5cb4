"""No process is left behind, however the backend or the harness ends."""

import os
import signal
import subprocess
import sys
import time

import pytest

from caffe_conformance.harness.backends.session import open_backend
from tests.harness.support import FAULTY, miniature, own_cases, request


@pytest.fixture
def pid_file(tmp_path, monkeypatch):
    path = tmp_path / "pids"
    path.touch()
    monkeypatch.setenv("PID_FILE", str(path))
    return path


def survivors(pid_file):
    supervisor, worker, child, daemon = pid_file.read_text().split()
    # Only Linux lets a process adopt a descendant that has left its session.
    pids = [supervisor, worker, child, *([daemon] if sys.platform == "linux" else [])]
    return [pid for pid in pids if is_running(int(pid))]


def is_running(pid):
    try:
        os.kill(pid, 0)
        if sys.platform != "linux":
            return True
        with open(f"/proc/{pid}/stat") as stat:  # noqa: PTH123
            return stat.read().rpartition(")")[2].split()[0] != "Z"
    except (ProcessLookupError, FileNotFoundError):
        return False


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_closing_a_session_ends_all_that_the_backend_started(pid_file):
    with open_backend(miniature("Breeds")) as session:
        session.ask(request(FAULTY))
        assert len(survivors(pid_file)) >= 3
    assert survivors(pid_file) == []


@pytest.mark.parametrize(
    ("name", "status"), [("BreedsAndCrashes", "crash"), ("BreedsAndHangs", "timeout")]
)
def test_a_lost_worker_takes_its_descendants_with_it(pid_file, name, status):
    with open_backend(miniature(name), timeout=1 if status == "timeout" else 30) as session:
        assert session.ask(request(FAULTY)).status == status
        assert survivors(pid_file) == []


@pytest.mark.parametrize(
    ("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, -15), (signal.SIGKILL, -9)]
)
def test_nothing_outlives_the_harness(pid_file, tmp_path, sent, status):
    arguments = ["run", "--backend", miniature("BreedsAndHangs"), "--timeout", "600"]
    with subprocess.Popen(
        [sys.executable, "-m", "caffe_conformance", *arguments, *own_cases(tmp_path)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        # A shell's background job inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as harness:
        try:
            eventually(lambda: pid_file.read_text().endswith("\n"))
            os.killpg(harness.pid, sent)  # the whole group, as a terminal or a CI runner does
            printed, _ = harness.communicate(timeout=60)
        finally:
            harness.kill()
    assert (harness.returncode, printed) == (status, b"")
    eventually(lambda: not survivors(pid_file))
