"""`cases record`: fill in expectations from a real Caffe."""

import sys
from collections import Counter
from pathlib import Path

import click

from caffe_conformance.cli.options import PATH
from caffe_conformance.cli.output import Status, emit
from caffe_conformance.harness.backends.registry import REAL_CAFFE
from caffe_conformance.harness.backends.session import Session, open_backend
from caffe_conformance.harness.recording import Progress, read_drafts, record
from caffe_conformance.probes.identify.extensions import has_extension
from caffe_conformance.spec.dialects import dialect_named
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.progress import step
from caffe_conformance.spec.text import printable

# A slow case sorts tens of millions of samples, one at a time.
_TIMEOUT_SECONDS = 600.0


@click.command("record")
@click.argument("paths", nargs=-1, required=True, type=PATH)
@click.option(
    "--shared",
    is_flag=True,
    help="Write a new answer once for all dialects. For the others it counts as derived.",
)
@click.option(
    "--dialect",
    "named",
    metavar="NAME",
    help="This Caffe's dialect with the extensions that it was built with, as in caffe-1.0+yolo.",
)
def command(paths: tuple[Path, ...], shared: bool, named: str | None) -> None:
    """Fill in cases' expectations from a real Caffe.

    Each case in PATHS that expects nothing of this Caffe's dialect is given its answer. Each that
    does is checked, and marked as recorded if Caffe agrees. Files are edited in place, and only
    added to. CAFFE_PYTHON names the Python that has Caffe.
    """
    drafts = read_drafts(paths)
    total = sum(len(draft.entries) for draft in drafts)
    tally: Counter[Progress] = Counter()
    with (
        open_backend(REAL_CAFFE, timeout=_TIMEOUT_SECONDS) as session,
        step("recording", total, "cases") as advance,
    ):
        dialect = _built_as(session, named)
        for draft in drafts:
            for recording in record(draft, session, dialect, shared=shared, advance=advance):
                tally[recording.progress] += 1
                if recording.progress is Progress.FILLED or recording.message:
                    line = f"{draft.path}: {recording.case.id}: {recording.progress}"
                    emit(printable(f"{line}: {recording.message}".removesuffix(": ")))
    if not tally:
        raise InputError(f"no case here has anything to record in {dialect}")
    emit(f"{dialect}: " + ", ".join(f"{tally[each]:,} {each}" for each in Progress if tally[each]))
    if tally[Progress.DIFFERS] or tally[Progress.UNANSWERED]:
        sys.exit(Status.FINDINGS)


def _built_as(session: Session, named: str | None) -> str:
    """The dialect to record. A Caffe that lacks an extension would record only its refusals."""
    own = dialect_named(session.info.dialects[0]).base_name
    dialect = dialect_named(named or own)
    if dialect.base_name != own:
        raise InputError(f"this Caffe is {own}, not {dialect.base_name}")
    for extension in dialect.extensions:
        if not has_extension(session, own, extension.name):
            hint = "set CAFFE_PYTHON to a Caffe that was built with those layers"
            raise InputError(f"this Caffe lacks the layers of `{extension.name}`", hint=hint)
    return dialect.name
