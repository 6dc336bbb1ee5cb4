"""Reruns every backend and rewrites reports/: `python -m docs.generate.compatibility`.

With `--render-only`, it keeps the results and rewrites only the files that are derived from them.
A backend that cannot run here, such as `ncnn` without `caffe2ncnn`, stops it before it writes.
"""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from caffe_conformance.cli.output import Status
from caffe_conformance.files.access import write_text
from caffe_conformance.harness.document.combine import merge_documents
from caffe_conformance.harness.document.model import Document
from caffe_conformance.harness.document.storage import read_document, render_json
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.spec.dialects import DIALECTS
from caffe_conformance.spec.entry_points import registered
from docs.generate.published import CHECKOUT, DOCUMENT, derived_files

RUNTIMES = ("opencv", "mnn", "ncnn", "caffe2onnx")


def run(arguments: Sequence[str]) -> Document:
    with TemporaryDirectory() as folder:
        output = Path(folder, "run.json")
        command = [sys.executable, "-m", "caffe_conformance", "run", *arguments, "--timeout=300"]
        status = subprocess.run([*command, "--format=json", f"--output={output}"], check=False)
        # Status 1 says that some backend differs from Caffe, which is what the report is for.
        if status.returncode not in (Status.CLEAN, Status.FINDINGS):
            sys.exit(status.returncode)
        return read_document(output)


def run_all() -> None:
    """The runtimes try every dialect's layers, so that `check --against` knows them."""
    extended = {name for case in load_cases() for name in case.expectations if "+" in name}
    dialects = (f"--dialect={name}" for name in (*DIALECTS, *sorted(extended)))
    runs = [
        run([*(f"--backend={name}" for name in RUNTIMES), *dialects]),
        run([f"--backend={name}" for name in registered() if name not in RUNTIMES]),
    ]
    write_text(DOCUMENT, render_json(merge_documents(runs)))


if __name__ == "__main__":
    if "--render-only" not in sys.argv:
        run_all()
    for name, text in derived_files(read_document(DOCUMENT)).items():
        write_text(CHECKOUT / name, text)
