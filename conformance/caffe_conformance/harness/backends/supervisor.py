"""Runs a backend's command, and kills all its descendants when the command or the harness ends.

`python supervisor.py PIPE COMMAND...`, where PIPE is a pipe that only the harness holds open.
The kernel closes it however the harness ends, so this works after SIGKILL too. The exit status is
the command's, or 128 plus its fatal signal. Only the standard library is used, to start quickly.
"""

import ctypes
import os
import signal
import sys
import threading
from contextlib import suppress

SIGNALLED = 128
_CANNOT_RUN = 126
_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36


def supervise(parent_pipe: int, command: list[str]) -> int:
    os.set_inheritable(parent_pipe, False)
    # Orphans become our children, so even one that has left the process group is found.
    _linux_prctl(_PR_SET_CHILD_SUBREAPER, 1)
    child = os.fork()
    if child == 0:
        _exec(command)
    os.close(0)
    os.close(1)

    def stop(*_: object) -> None:
        with suppress(ProcessLookupError):
            os.kill(child, signal.SIGKILL)

    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    threading.Thread(target=lambda: stop(os.read(parent_pipe, 1)), daemon=True).start()
    while (ended := os.wait())[0] != child:
        pass
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child, signal.SIGKILL)
    _kill_orphans()
    code = os.waitstatus_to_exitcode(ended[1])
    return code if code >= 0 else SIGNALLED - code


def _exec(command: list[str]) -> None:
    os.setpgid(0, 0)
    _linux_prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.execvp(command[0], command)
    except OSError as error:
        os.write(2, os.fsencode(f"cannot run {command[0]}: {error.strerror}\n"))
        os._exit(_CANNOT_RUN)


def _linux_prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, *map(ctypes.c_ulong, (value, 0, 0, 0)))


def _kill_orphans() -> None:
    """The children of a killed orphan become our children, so repeat until none is left."""
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-1, os.WNOHANG)
            for orphan in _children():
                os.kill(orphan, signal.SIGKILL)
                os.waitpid(orphan, 0)


def _children() -> list[int]:
    found = []
    for pid in filter(str.isdigit, os.listdir("/proc")):  # noqa: PTH208 (pathlib is slow to import)
        with suppress(OSError), open(f"/proc/{pid}/stat", "rb") as file:  # noqa: PTH123
            after_name = file.read().rpartition(b")")[2].split()
            if after_name[1:2] == [b"%d" % os.getpid()]:
                found.append(int(pid))
    return found


if __name__ == "__main__":
    os._exit(supervise(int(sys.argv[1]), sys.argv[2:]))
