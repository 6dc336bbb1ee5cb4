"""Takes away what Windows lacks, in every Python that has this folder on its path."""

import ctypes
import multiprocessing.context
import os
import select
import selectors
import signal
import subprocess
import sys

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
