"""An `exec:` backend with the fault that its first argument names, shown when `top_k` is 2."""

import json
import os
import sys
import time
from pathlib import Path

GREETING = {"protocol": 1, "name": "program", "methods": ["accuracy"]}
fault, *arguments = sys.argv[1:]
if fault == "reads-files":
    GREETING["methods"] = ["forward"]


def say(text, end="\n"):
    print(text, end=end, flush=True)


def forever(text):
    while True:
        say(text * 100_000, end="")


def start():
    """With `starts LOG PATTERN`, the nth start succeeds if the nth letter of PATTERN is `y`."""
    if fault == "starts":
        log, pattern = Path(arguments[0]), arguments[1]
        with log.open("a") as file:
            file.write(".")
        if pattern[log.stat().st_size - 1] != "y":
            sys.exit("no device")
    if fault == "never-greets":
        time.sleep(600)
    say(arguments[0] if fault == "greets" else json.dumps(GREETING))
    if fault == "never-reads":
        time.sleep(600)
    if fault == "closes-its-input":
        os.close(0)
        time.sleep(0.2)
        sys.exit(4)


FAULTS = {
    "garbage": lambda reply: say("it went fine"),
    "cut-short": lambda reply: say(reply[:-1]),
    "wrong-id": lambda reply: say('{"id":0,"accuracy":1}'),
    "unknown-key": lambda reply: say(reply.replace("accuracy", "acuracy")),
    "endless-lines": lambda reply: forever("y\n"),
    "endless-line": lambda reply: forever("{y"),
    "closes-its-output": lambda reply: (os.close(1), time.sleep(600)),
    "says-nothing": lambda reply: None,
    "starts": lambda reply: os.abort(),
    # The rest are untidy, and still answer.
    "prints": lambda reply: say('{"log":1}\n{\nno newline: ' + reply),
    "prints-then-thinks": lambda reply: (say("thinking"), time.sleep(0.8), say(reply)),
    "replies-twice": lambda reply: say(f"{reply}\n{reply.replace('1.0', '0')}"),
    "writes-as-windows": lambda reply: say(f"\ufeff{reply}\r"),
    "replies-in-pieces": lambda reply: (say(reply[:5], ""), time.sleep(0.05), say(reply[5:])),
}

start()
for request in map(json.loads, sys.stdin):
    if fault == "reads-files":
        paths = (request["prototxt_file"], request["caffemodel_file"])
        say(json.dumps({"id": request["id"], "blobs": {p: Path(p).stat().st_size for p in paths}}))
        continue
    right = json.dumps({"id": request["id"], "accuracy": 1.0})
    FAULTS.get(fault if request["top_k"] == 2 else None, say)(right)
