"""Backends as users wrote them for the first release. Both answer wrongly, to fill the reports."""

import json
import sys
from pathlib import Path

ANSWERS = {
    "accuracy": {"accuracy": "0.125", "per_class": None},
    "shapes": {"rejected": "no nets today"},
    "forward": {"blobs": {"y": [[1, 2]]}},
}


class Doubled:
    name = "doubled"

    def forward(self, request):
        return {"conv1": request.inputs["data"] * 2}


def serve():
    greeting = {"protocol": 1, "name": "program", "version": "1", "methods": list(ANSWERS)}
    sys.stdout.write(json.dumps(greeting) + "\n")
    sys.stdout.flush()
    for line in sys.stdin:
        with Path("requests.jsonl").open("a") as log:
            log.write(line)
        request = json.loads(line)
        sys.stdout.write(json.dumps({"id": request["id"], **ANSWERS[request["method"]]}) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    serve()
