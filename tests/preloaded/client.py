"""`python client.py SOCKET ARGUMENT...` has server.py run a command on this process's streams."""

import json
import os
import signal
import socket
import sys

with socket.socket(socket.AF_UNIX) as server:
    server.connect(sys.argv[1])
    socket.send_fds(server, [b"."], [0, 1, 2])
    folder = os.getcwd()  # noqa: PTH109 (pathlib is slow to import)
    server.sendall(json.dumps([sys.argv[2:], folder, dict(os.environ)]).encode() + b"\n")
    status = int(server.recv(16))
if status < 0:
    if status != -signal.SIGKILL:
        signal.signal(-status, signal.SIG_DFL)
    os.kill(os.getpid(), -status)
os._exit(status)
