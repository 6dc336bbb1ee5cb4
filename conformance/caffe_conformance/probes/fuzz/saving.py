"""A finding as a case file."""

import hashlib
import os
from functools import partial
from itertools import count
from pathlib import Path

from caffe_conformance.files.access import write_text
from caffe_conformance.files.output_kinds import NEW_FILE
from caffe_conformance.harness.backends.registry import REAL_CAFFE
from caffe_conformance.harness.library.case import Expectation, Provenance
from caffe_conformance.harness.library.write import case_file_text
from caffe_conformance.harness.results import BackendInfo
from caffe_conformance.probes.fuzz.disagreement import tolerance_for
from caffe_conformance.probes.fuzz.search import FuzzFinding
from caffe_conformance.spec.contract import suite_of
from caffe_conformance.spec.text import printable


def save(finding: FuzzFinding, backend: BackendInfo, oracle: BackendInfo, folder: Path) -> Path:
    """Write a new file, unless an identical file exists. No file is ever replaced."""
    request, disagreement = finding.trial.request, finding.disagreement
    # An answer counts as recorded only from a real Caffe of the request's own dialect.
    is_real = oracle.spec == REAL_CAFFE and request.dialect in oracle.dialects
    source = Provenance.RECORDED if is_real else Provenance.DERIVED
    why = (
        f"Found by fuzzing `{backend.name}` ({disagreement.kind}; {cause_of(finding)}). "
        f"The expectation is what `{oracle.name}` answered."
    )
    text_with = partial(
        case_file_text,
        request,
        {request.dialect: Expectation(disagreement.expected, source)},
        why=printable(why),
        clauses=finding.trial.clauses,
        tags=("fuzz",),
        tolerance=tolerance_for(request),
    )
    digest = hashlib.sha256(text_with(case_id="unnamed").encode()).hexdigest()[:6]
    suite, stem = suite_of(request), f"{finding.trial.name}-{digest}"
    names = (stem if attempt == 1 else f"{stem}-{attempt}" for attempt in count(1))
    while True:
        name = next(names)
        path, text = folder / f"{suite}-{name}.yaml", text_with(case_id=f"{suite}/fuzz/{name}")
        if not os.path.lexists(path):
            write_text(path, text, NEW_FILE)
            return path
        if path.is_file() and path.read_bytes() == text.encode():
            return path


def cause_of(finding: FuzzFinding) -> str:
    return ", ".join(finding.trial.features) or "the plainest input"
