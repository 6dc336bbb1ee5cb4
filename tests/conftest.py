"""Fixtures that all the tests share."""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from caffe_backends.adapters.caffe import Caffe

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# The tests run in parallel, so a library's own threads would only compete with them.
for _variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(_variable, "1")
# The tests look for a traceback, which a user sees only on request.
os.environ["CAFFE_CONFORMANCE_TRACEBACK"] = "1"
pytest_plugins = ["tests.ci_options"]
PRELOADED = Path(__file__).with_name("preloaded")


@pytest.fixture(scope="session")
def checkout():
    return Path(__file__).parent.parent


@pytest.fixture(scope="session")
def recordings():
    folder = os.environ.get("CAFFE_CONFORMANCE_RECORDINGS")
    if not folder:
        pytest.skip("set CAFFE_CONFORMANCE_RECORDINGS to the folder of the wider recordings")
    return Path(folder)


@pytest.fixture(scope="session")
def caffe_python():
    interpreter = os.environ.get("CAFFE_PYTHON")
    if not interpreter:
        pytest.skip("needs real Caffe: run `make caffe`, or set CAFFE_PYTHON")
    return interpreter


@pytest.fixture(scope="session")
def opencv5_python():
    interpreter = os.environ.get("CAFFE_CONFORMANCE_OPENCV5_PYTHON")
    if not interpreter:
        pytest.skip("needs OpenCV 5: run `make extras`, or set CAFFE_CONFORMANCE_OPENCV5_PYTHON")
    return interpreter


@pytest.fixture(scope="module")
def caffe(caffe_python):
    return Caffe()


@pytest.fixture(scope="session")
def preloaded_command():
    """A `caffe-conformance` program that starts at once: see preloaded/server.py."""
    # Not under tmp_path, which can be too long for a socket's address.
    with tempfile.TemporaryDirectory() as folder:
        address, program = Path(folder, "socket"), Path(folder, "caffe-conformance")
        client = shlex.join(map(str, [sys.executable, "-IS", PRELOADED / "client.py", address]))
        program.write_text(f'#!/bin/sh\nexec {client} "$@"\n')
        program.chmod(0o755)
        command = [sys.executable, PRELOADED / "server.py", address]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            assert server.stdout.readline() == b"ready\n", "the commands cannot be imported"
            yield program


@pytest.fixture(scope="session")
def cli(preloaded_command):
    """Runs the command as a user does, and fails any test in which it shows a traceback."""

    def run(*arguments, cwd=None, env=None, timeout=300):
        done = subprocess.run(
            [preloaded_command, *map(str, arguments)],
            cwd=cwd,
            env={**os.environ, **(env or {})},
            timeout=timeout,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        assert "Traceback (most recent call last)" not in done.stderr, done.stderr
        return done

    return run
