import signal
import subprocess
import sys

import pytest

from caffe_conformance.harness.parallel import in_a_fork
from caffe_conformance.spec.contract import Unsupported


def test_the_result_comes_back_and_the_damage_does_not():
    memory = bytearray(2**20)

    def damage():
        memory[0] = 1
        return memory

    assert (in_a_fork(damage)[:2], memory[:2]) == (b"\1\0", b"\0\0")


def test_an_exception_is_raised_again():
    def refuse():
        raise Unsupported("no such layer")

    with pytest.raises(Unsupported, match="no such layer"):
        in_a_fork(refuse)


@pytest.mark.parametrize(("call", "status"), [("os.abort()", -signal.SIGABRT), ("os._exit(7)", 7)])
def test_the_caller_dies_as_the_fork_did(tmp_path, call, status):
    script = f"import os, {in_a_fork.__module__} as forking; forking.in_a_fork(lambda: {call})"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=False)
    assert done.returncode == status
