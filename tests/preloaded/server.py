"""Runs each command in a fork of one process that has already imported the package.

Importing and parsing the case library take most of a short command's time. A fork still has its
own arguments, folder, environment, streams and exit status. `python server.py SOCKET` serves until
its standard input ends, and client.py is the other side.
"""

import gc
import json
import os
import runpy
import select
import signal
import socket
import sys
import threading
from contextlib import suppress

from caffe_conformance.cli.main import root
from caffe_conformance.harness.library.load import load_cases

# Python and these libraries read such variables once, so a change needs a new interpreter.
READ_AT_START = ("PYTHON", "PROTOCOL_BUFFERS", "LANG", "LC_", "OMP_", "OPENBLAS_", "TMPDIR")


def import_commands(group):
    context = group.make_context("", [], resilient_parsing=True)
    for name in group.list_commands(context):
        if hasattr(command := group.get_command(context, name), "list_commands"):
            import_commands(command)


def start_settings(environment):
    return {key: value for key, value in environment.items() if key.startswith(READ_AT_START)}


def accept_in_a_fork(listener):
    """Returns a connection in each new child, and never in the server."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        connection, _ = listener.accept()
        if os.fork() == 0:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            listener.close()
            return connection
        connection.close()
    os._exit(0)


def report_status(connection, child):
    def kill_if_the_client_leaves():
        connection.recv(1)
        with suppress(ProcessLookupError):
            os.kill(child, signal.SIGKILL)

    threading.Thread(target=kill_if_the_client_leaves, daemon=True).start()
    connection.sendall(b"%d" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    os._exit(0)


def run_command(connection):
    streams = socket.recv_fds(connection, 1, 3)[1]
    with connection.makefile("rb") as file:
        arguments, folder, environment = json.loads(file.readline())
    if child := os.fork():
        report_status(connection, child)
    connection.close()
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.chdir(folder)
    if start_settings(environment) != start_settings(os.environ):
        command = [sys.executable, "-m", "caffe_conformance", *arguments]
        os.execve(sys.executable, command, environment)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:], sys.path[0] = arguments, folder
    runpy.run_module("caffe_conformance", run_name="__main__")


if __name__ == "__main__":
    import_commands(root)
    with suppress(ValueError):  # each command then reports the faulty case file for itself
        load_cases()
    gc.freeze()
    server = socket.create_server(sys.argv[1], family=socket.AF_UNIX)
    print("ready", flush=True)
    run_command(accept_in_a_fork(server))
