"""Small Python backends, each named after its fault, which shows only when `top_k` is 2."""

import ctypes
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np

import caffe_conformance as cc


class Sound:
    """Right on every request of `support.request`, and on the cases of `support.CASES`."""

    def accuracy(self, request):
        if request.top_k == 2:
            self.misbehave(request)
        return cc.AccuracyResult(1.0)

    def misbehave(self, request):
        pass


class Segfaults(Sound):
    def misbehave(self, request):
        print("last words")
        ctypes.string_at(0)


class Aborts(Sound):
    def misbehave(self, request):
        os.write(2, b"\xff\xfe last words\n")
        os.abort()


class Exits(Sound):
    def misbehave(self, request):
        print("last words")
        sys.exit(0)


class ExitsFromC(Sound):
    def misbehave(self, request):
        print("last words")
        ctypes.CDLL(None).exit(-1)


class ExitsLeavingAThread(Sound):
    def misbehave(self, request):
        print("last words")
        threading.Thread(target=time.sleep, args=(600,)).start()
        sys.exit(3)


class Hangs(Sound):
    def misbehave(self, request):
        print("last words")
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        time.sleep(600)


class StopsItself(Sound):
    def misbehave(self, request):
        print("last words")
        os.kill(os.getpid(), signal.SIGSTOP)


class PrintsForever(Sound):
    def misbehave(self, request):
        while True:
            print("last words\n" * 100_000, end="")


class Raises(Sound):
    def misbehave(self, request):
        print("last words")
        raise ValueError("not a Rejected")


class LeftABreakpoint(Sound):
    def misbehave(self, request):
        print("last words")
        breakpoint()


class ReturnsNothing:
    def accuracy(self, request):
        print("last words")
        return None if request.top_k == 2 else cc.AccuracyResult(1.0)


class ChangesScores(Sound):
    def misbehave(self, request):
        print("last words")
        request.scores.sort()


class Chatters(Sound):
    """Prints a forged reply by every route, and reads what should be the next request."""

    def __init__(self):
        print('{"protocol":1,"name":"forged","methods":["shapes"]}')

    def misbehave(self, request):
        forged = b'{"id":1,"accuracy":0}\n'
        print(forged.decode(), "x" * 2**20)
        os.write(1, forged)
        ctypes.CDLL(None).puts(forged)
        subprocess.run(["echo", forged], check=True)
        assert sys.stdin.read() == ""


class Declines(Sound):
    def misbehave(self, request):
        raise cc.Unsupported("only top-1")


class Miscounts:
    def accuracy(self, request):
        return cc.AccuracyResult(0.0 if request.top_k == 2 else 1.0)


class ClaimsTwoDialects(Sound):
    dialects = ("caffe-master", "caffe-1.0")
    version = 2.5


class ClaimsAnUnknownDialect(Sound):
    dialects = "caffe-mastr"


class Missing(Sound):
    def __init__(self):
        raise cc.Unavailable("install it with `pip install missing`")


class FailsToStart(Sound):
    def __init__(self):
        raise RuntimeError("no licence")


class HasNoMethod:
    name = "idle"


class Echoes:
    """Answers with what it was asked, to show what survives the protocol."""

    def accuracy(self, request):
        return cc.AccuracyResult(request.labels.flat[0], request.scores, request.ignore_label)

    def shapes(self, request):
        asked = (request.phase, request.dialect, request.stages, request.level, request.data_shapes)
        return [cc.LayerRow(request.prototxt, repr(asked), ("a",), ("b",), ((1, 2), ()), ((3,),))]

    def forward(self, request):
        weights = {name: np.stack(blobs) for name, blobs in request.weights.items()}
        return {**request.inputs, **weights, repr(request.outputs): np.zeros(0)}


class Breeds(Sound):
    """Starts a child, and a daemon in a session of its own. All list themselves in $PID_FILE."""

    def __init__(self):
        child = subprocess.Popen(["sleep", "600"])
        daemon = "import subprocess as s; print(s.Popen(['sleep', '600'], start_new_session=True, stdout=2).pid)"  # noqa: E501
        printed = subprocess.check_output([sys.executable, "-S", "-c", daemon])
        self.pids = [os.getppid(), os.getpid(), child.pid, int(printed)]

    def misbehave(self, request):
        Path(os.environ["PID_FILE"]).write_text(" ".join(map(str, self.pids)) + "\n")


class BreedsAndCrashes(Breeds):
    def misbehave(self, request):
        super().misbehave(request)
        os.abort()


class BreedsAndHangs(Breeds):
    def misbehave(self, request):
        super().misbehave(request)
        time.sleep(600)


class MeetsAnother(Sound):
    """Answers only once a second backend has reached the same case."""

    def misbehave(self, request):
        folder = Path(os.environ["MEETING_FOLDER"])
        (folder / type(self).__name__).touch()
        while len(list(folder.iterdir())) < 2:
            time.sleep(0.01)


class MeetsAnotherToo(MeetsAnother):
    pass


class ReadsFiles:
    def forward(self, request):
        paths = (request.prototxt_file, request.caffemodel_file)
        return {path: Path(path).stat().st_size for path in paths}


class SumsWeights:
    def forward(self, request):
        sums = [blob.sum(dtype="d") for blob in request.weights["a"]]
        request.weights["a"][0][1] = 0
        return {"sums": sums}


class NamesItsPython:
    version = sys.prefix

    def forward(self, request):
        return {"size": Path(request.caffemodel_file).stat().st_size, "x": request.inputs["x"]}


class ClaimsAnExtension:
    dialects = ("caffe-1.0+yolo+deeplab",)

    def shapes(self, request):
        raise cc.Unsupported(request.dialect)
