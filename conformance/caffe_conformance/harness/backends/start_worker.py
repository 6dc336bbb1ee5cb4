"""Starts a worker: `python start_worker.py SETTINGS`, where SETTINGS is JSON from launching.py.

Another Python need not have this package installed. It gets our packages alone from the harness's
environment, since the libraries beside them may not suit it. The syntax here is Python 3.6's.
"""

import importlib.util
import json
import os
import sys
from typing import Any

_OLDEST_PYTHON = (3, 11)


def _import_from(name: str, init_file: str) -> None:
    spec = importlib.util.spec_from_file_location(name, init_file)
    assert spec
    assert spec.loader
    sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])


def _missing_requirement() -> str:
    if sys.version_info < _OLDEST_PYTHON:
        return "Python {}.{} or later".format(*_OLDEST_PYTHON)
    return "" if importlib.util.find_spec("numpy") else "NumPy"


def main(settings: Any) -> None:
    # A file in this folder must not hide a module of the same name.
    sys.path[:] = [path for path in sys.path if path != os.path.dirname(__file__)]  # noqa: PTH120
    sys.path.extend(path for path in settings["import_paths"] if path not in sys.path)
    del sys.argv[1:]  # for a backend that parses its arguments when it is imported
    missing = _missing_requirement()
    if missing:
        problem = f"a worker needs {missing}, which {sys.executable} does not have"
        sys.stdout.write(json.dumps({"protocol": 1, "unavailable": problem}) + "\n")
        return
    for name, init_file in settings["packages"].items():
        _import_from(name, init_file)
    from caffe_conformance.harness.backends.registry import load_backend
    from caffe_conformance.harness.backends.worker import serve

    serve(lambda: load_backend(settings["spec"], settings["entry_point"]), settings["spec"])


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
