"""Takes away what Windows lacks or forbids, in every Python that has this folder on its path."""

import ctypes
import multiprocessing.context
import os
import select
import selectors
import signal
import subprocess
import sys
import warnings
from contextlib import suppress
from pathlib import Path

for module, names in {
    os: "fork killpg setsid setpgid getpgid set_blocking wait mkfifo sched_getaffinity sysconf"
    " getuid geteuid fchmod pread O_NONBLOCK",
    signal: "SIGKILL SIGHUP SIGCONT SIGPIPE SIGALRM SIGCHLD alarm setitimer pthread_sigmask",
}.items():
    for name in names.split():
        delattr(module, name)
sys.modules.update(dict.fromkeys(["fcntl", "grp", "pty", "pwd", "resource", "termios"]))
del multiprocessing.context._concrete_contexts["fork"]


def refuse_pipes(*_, **__):
    raise OSError("select works only on sockets")


select.select = selectors.DefaultSelector = refuse_pipes
subprocess.Popen.kill = subprocess.Popen.terminate
start_process, load_library = subprocess.Popen.__init__, ctypes.CDLL.__init__


def start_without_posix_options(self, *arguments, **options):
    assert not options.get("pass_fds"), "pass_fds not supported on Windows."
    assert not options.get("preexec_fn")
    start_process(self, *arguments, **options)


def load_only_by_name(self, name, *arguments, **options):
    if name is None:
        raise TypeError("argument of type 'NoneType' is not iterable")
    load_library(self, name, *arguments, **options)


subprocess.Popen.__init__, ctypes.CDLL.__init__ = start_without_posix_options, load_only_by_name

# Windows's default encoding is not UTF-8. PYTHONWARNDEFAULTENCODING makes its use a warning.
warnings.filterwarnings("ignore", category=EncodingWarning)
warnings.filterwarnings("error", category=EncodingWarning, module="caffe_(conformance|backends)")


def files_in_use(process):
    """The files that a process or its descendants have open or mapped."""
    with suppress(OSError):
        for descriptor in list((process / "fd").iterdir()):
            with suppress(OSError):
                yield str(descriptor.readlink())
        maps = (process / "maps").read_text("utf-8", "replace")
        yield from (line.split(maxsplit=5)[-1] for line in maps.splitlines())
        for children in process.glob("task/*/children"):
            for child in children.read_text("ascii").split():
                yield from files_in_use(Path("/proc", child))


def refuse_files_in_use(event, arguments):
    """Windows does not delete or replace a file in use, unless it was opened as temporary."""
    if event not in ("os.remove", "os.rename"):
        return
    if sys._getframe(1).f_globals["__name__"] == "tempfile":
        return
    *names, folder = arguments[:3]
    start = Path() if folder in (None, -1) else Path(f"/proc/self/fd/{folder}")
    paths = {str((start / os.fsdecode(name)).resolve()) for name in names}
    if held := paths.intersection(files_in_use(Path("/proc/self"))):
        raise PermissionError(13, "the file is in use", held.pop())


sys.addaudithook(refuse_files_in_use)
