"""What every format says of a check: which findings to show, the verdict, and the totals."""

from collections import Counter
from collections.abc import Iterable, Sequence

from caffe_conformance.check import Check
from caffe_conformance.check.against.prediction import Prediction
from caffe_conformance.spec.dialects import CAFFE_1_0
from caffe_conformance.spec.findings.codes.runtimes import RUNTIME_UNTESTED
from caffe_conformance.spec.findings.codes.unknown import DATA_SHAPE_NEEDED
from caffe_conformance.spec.findings.codes.weights import LAYERS_IGNORED, MEAN_FILE, SAVED_TRANSFORM
from caffe_conformance.spec.findings.codes.wiring import UNKNOWN_LAYER_TYPE
from caffe_conformance.spec.findings.finding import Finding, Severity, errors_in
from caffe_conformance.spec.limits import FLOAT32_BYTES
from caffe_conformance.spec.text import counted, listed, printable

# These notes say what was left out of the check or what the file is, so they are never hidden.
_ALWAYS_SHOWN = (DATA_SHAPE_NEEDED, LAYERS_IGNORED, MEAN_FILE, RUNTIME_UNTESTED, SAVED_TRANSFORM)
_HEADERS = ("file", "weights", "dialect", "verdict", "errors", "warnings", "first finding")
_VERDICTS = {True: "loads", False: "refused", None: "undecided"}


def shown(check: Check, notes: bool) -> list[Finding]:
    """Errors first, in the order in which Caffe meets them. A missing type stands for its block."""
    wanted = [
        finding
        for finding in check.findings
        if not finding.is_implied
        if notes or finding.code.severity is not Severity.NOTE or finding.code in _ALWAYS_SHOWN
    ]
    order = list(Severity)
    return sorted(wanted, key=lambda finding: order.index(finding.code.severity))


def closest(checks: Sequence[Check]) -> Check:
    """The check under the dialect that suits the file best."""

    def distance(check: Check) -> tuple[int, int]:
        return (True, None, False).index(check.ok), len(errors_in(check.findings))

    return min(checks, key=distance)


def place(check: Check, finding: Finding) -> str:
    span = finding.span
    return check.path_of(finding) + (f":{span.line}:{span.column}" if span else "")


def setting(check: Check) -> str:
    """`LeNet, phase TEST, caffe-1.0`"""
    options = check.net.options
    parts = [check.net.name, f"phase {options.phase}"]
    parts += [f"stage {stage}" for stage in dict.fromkeys(options.stages)]
    parts += [f"level {options.level}" if options.level else "", options.dialect.name]
    return ", ".join(filter(None, parts))


def fitting_dialect(check: Check) -> str:
    """The one fact that matters about a net which is refused only for its fork's layers."""
    if not (dialects := check.net.loads_as):
        return ""
    flags = listed([dialect.flag for dialect in dialects], "or")
    forks = [dialects[0].base] * (dialects[0].base != CAFFE_1_0), dialects[0].bundled.extensions
    homes = listed([each.summary for part in forks for each in part] or [CAFFE_1_0.summary])
    subject = f"This net is written for {homes}" if len(dialects) == 1 else "This is a fork's net"
    return f"{subject}, and loads with {flags}."


def verdict(check: Check) -> str:
    if not check.against:
        return _caffe_verdict(check)
    from caffe_conformance.check.against.findings import verdict_sentence

    return f"{_caffe_verdict(check)} {printable(verdict_sentence(check.against))}"


def _caffe_verdict(check: Check) -> str:
    dialect = printable(check.net.options.dialect.name)
    subject = "this solver and its nets" if check.nets else "this net"
    if check.nets == ():
        subject = "this solver"
    elif check.weights == check.path:
        subject = "this caffemodel and the net inside it" if check.net.layers else "this file"
    elif check.weights and check.ok is False and check.net.ok is not False:
        subject = "these weights"
    elif check.weights and check.ok is not False:
        subject = "this net and its weights"
    if check.ok is None:
        return f"The files do not tell whether {dialect} loads {subject}."
    return f"{dialect} {'loads' if check.ok else 'refuses'} {subject}."


def tally(checks: Sequence[Check], notes: bool) -> str:
    """`1 error, 2 warnings; 3 notes hidden (--notes shows them).`"""
    counts = Counter(severity for check in checks for severity in _counted(check, notes))
    stated = sum(not finding.is_implied for check in checks for finding in check.findings)
    hidden = stated - sum(len(shown(check, notes)) for check in checks)
    text = ", ".join(counted(counts[level], level.value) for level in Severity if counts[level])
    if not hidden:
        return f"{text or 'No findings'}."
    more = counted(hidden, "more note" if counts[Severity.NOTE] else "note")
    return f"{text or 'No errors or warnings'}; {more} with --notes."


def _counted(check: Check, notes: bool) -> Iterable[Severity]:
    """A missing type is one error, however many layers have it."""
    types = {layer.name: layer.type for layer in check.net.layers}
    return {
        types.get(each.layer or "", index) if each.code is UNKNOWN_LAYER_TYPE else index: (
            each.code.severity
        )
        for index, each in enumerate(shown(check, notes))
    }.values()


def totals(check: Check) -> list[tuple[str, str]]:
    net, parameters = check.net, check.parameters
    if not net.layers:
        return []
    memory = net.memory_bytes
    rows = [
        ("Outputs", ", ".join(net.outputs) or "none"),
        ("Parameters", _with_size(parameters, "", FLOAT32_BYTES)),
        ("Memory for data", _with_size(memory, " bytes", 1)),
    ]
    if check.weights and check.filled_layers is not None:
        learning = counted(sum(bool(layer.param_shapes) for layer in net.layers), "layer")
        rows.append(("Weights", f"{check.filled_layers:,} of {learning} filled"))
    return rows


def _with_size(number: int | None, unit: str, bytes_each: int) -> str:
    if number is None:
        return "unknown"
    size = number * bytes_each
    for power, prefix in ((30, "GiB"), (20, "MiB"), (10, "KiB")):
        if size >= 2**power:
            return f"{number:,}{unit} ({size / 2**power:,.1f} {prefix})"
    return f"{number:,}{unit}"


def verdict_table(files: Sequence[Sequence[Check]]) -> list[list[str]]:
    """What ends a check of several files: the headers, then a row for each file."""
    checks = list(map(closest, files))
    rows = [list(_HEADERS), *map(_row, checks)]
    if any(check.against for check in checks):
        cells = (_predicted(check.against) if check.against else "" for check in checks)
        for row, cell in zip(rows, ("runtime", *cells), strict=True):
            row.insert(_HEADERS.index("errors"), cell)
    return rows


def _predicted(prediction: Prediction) -> str:
    if prediction.failures:
        return prediction.failures[0].value + " or refused" * prediction.may_refuse
    return "no known fault" if prediction.ok else "no verdict"


def _row(check: Check) -> list[str]:
    findings = shown(check, notes=False)
    counts = Counter(finding.code.severity for finding in findings)
    is_training = check.nets is None and check.net.options.phase == "TRAIN"
    weights = check.weights.name if check.weights and check.weights != check.path else ""
    if check.rival_weights:
        weights = f"none: {len(check.rival_weights)} files suit"
    return [
        str(check.path),
        weights,
        check.net.options.dialect.name,
        _VERDICTS[check.ok] + " in TRAIN" * is_training,
        str(counts[Severity.ERROR]),
        str(counts[Severity.WARNING]),
        f"{findings[0].code.id} {findings[0].code.name}" if findings else "",
    ]
