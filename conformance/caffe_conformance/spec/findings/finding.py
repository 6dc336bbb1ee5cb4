"""What `check` has to say about a file. Formats only render these records."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import listed


class Severity(StrEnum):
    ERROR = "error"  # exactly when Caffe refuses the net or its weights
    WARNING = "warning"
    NOTE = "note"


class Family(StrEnum):
    """A group of codes, by the first letter of their ids."""

    FILE = "F"
    WIRING = "N"
    SHAPE = "S"
    UNKNOWN = "U"
    MISTAKE = "L"
    HAZARD = "H"
    RUNTIME = "R"
    WEIGHTS = "W"
    SOLVER = "V"


@dataclass(frozen=True)
class Code:
    """A kind of finding. `id` and `name` are permanent; `explain` prints the rest."""

    id: str
    name: str
    severity: Severity
    summary: str
    explanation: str

    @property
    def family(self) -> Family:
        return Family(self.id[0])


@dataclass(frozen=True, slots=True)
class Span:
    line: int  # from 1
    column: int  # from 1
    length: int = 1


@dataclass(frozen=True)
class Offer:
    """Advice that names other dialects. `check` chooses them anew once it knows the whole net."""

    dialects: tuple[str, ...]
    before: str = "check with "
    after: str = ""

    def __str__(self) -> str:
        flags = [f"`{option('--dialect', name)}`" for name in self.dialects]
        return f"{self.before}{listed(flags, 'or')}{self.after}"


@dataclass(frozen=True)
class Finding:
    code: Code
    message: str  # the cause, which makes sense alone; identifiers go in backticks
    help: str  # the fix
    layer: str | None = None
    span: Span | None = None
    path: str | None = None  # None for the file of the net itself
    offer: Offer | None = None  # what `help` says, if that is to try another dialect
    is_implied: bool = False  # by the finding that its layer's type is missing


def errors_in(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.code.severity is Severity.ERROR]
