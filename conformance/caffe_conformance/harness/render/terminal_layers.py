"""The table by layer on a terminal: a list of types for each runtime."""

from collections.abc import Iterator

from caffe_conformance.check.against.records import Runtime, Support
from caffe_conformance.files.escape import SCREEN_WIDTH, wrapped
from caffe_conformance.harness.document.model import SupportCell
from caffe_conformance.harness.render import by_layer
from caffe_conformance.harness.render.terminal_cases import styled
from caffe_conformance.spec.text import counted, listed

_INDENT, _HANG = "  ", "    "
# Without details, only the types that fail most often get a line of their own.
_MOST_TYPES = 30
_MOST_RIGHT_NAMES = 12


def layers_section(table: by_layer.LayerTable, *, details: bool) -> str:
    parts: list[str] = []
    faultless = []
    for runtime in table.runtimes:
        cells = _cells(runtime, table)
        is_right = all(cell.support is Support.RIGHT for cell in cells.values())
        if is_right and not details and len(cells) > _MOST_RIGHT_NAMES:
            faultless.append(runtime.name)
        else:
            parts += [styled(runtime.name), *_lines(cells, details=details)]
    if faultless:
        parts.append(wrapped(f"{listed(faultless)}: right in every case of every layer type run."))
    if any(cell.failures for group in table.groups for cell in group.row.backends.values()):
        parts.append(wrapped(by_layer.COUNTS))
    parts += map(wrapped, filter(None, [table.about_exported, table.notice]))
    return "\n".join([styled("By layer"), *parts]) if parts else ""


def _cells(runtime: Runtime, table: by_layer.LayerTable) -> dict[str, SupportCell]:
    rows = (group.row for group in table.groups if runtime.name in group.row.backends)
    return {by_layer.row_name(row): row.backends[runtime.name] for row in rows}


def _lines(cells: dict[str, SupportCell], *, details: bool) -> Iterator[str]:
    """A line for each type, with its conditions. Types with one result throughout share a line."""
    mixed = {name: cell for name, cell in cells.items() if cell.partly or cell.when}
    rarest = [] if details else sorted(mixed, key=lambda name: -_failed(mixed[name]))[_MOST_TYPES:]
    for name, cell in mixed.items():
        if name not in rarest:
            line = _with_conditions(name, cell)
            yield wrapped(line if details or _fits(line) else _short(name, cell), _INDENT, _HANG)
    if rarest:
        shares = (f"{n} ({_failed(c)} of {_total(c)})" for n, c in mixed.items() if n in rarest)
        yield wrapped(f"Not right in a few cases: {', '.join(shares)}.", _INDENT, _HANG)
    for support in Support:
        names = [name for name in cells if name not in mixed and cells[name].support is support]
        is_long = support is Support.RIGHT and len(names) > _MOST_RIGHT_NAMES and not details
        if text := counted(len(names), "other type") if is_long else ", ".join(names):
            yield wrapped(f"{support.capitalize()} in every case: {text}.", _INDENT, _HANG)


def _with_conditions(name: str, cell: SupportCell) -> str:
    shares = (
        by_layer.share_text(cell, share) + (f" ({'; '.join(share.when)})" if share.when else "")
        for share in cell.failures
    )
    return f"{name}: {', '.join(shares)}"


def _short(name: str, cell: SupportCell) -> str:
    """The counts, and as many of the settings that they depend on as fit on the line."""
    shares = ", ".join(f"{share.count} {share.support}" for share in cell.failures)
    head = f"{name}: {shares} of {_total(cell)}"
    causes = list(dict.fromkeys(cause for share in cell.failures for cause in share.causes))
    for count in range(len(causes), 0, -1):
        named = [*causes[:count], *["..."] * (count < len(causes))]
        if _fits(line := f"{head} (depends on {', '.join(named)})"):
            return line
    return f"{head} (only in some uses)" if causes else head


def _fits(line: str) -> bool:
    return len(_INDENT + line) <= SCREEN_WIDTH


def _failed(cell: SupportCell) -> int:
    return sum(share.count for share in cell.failures)


def _total(cell: SupportCell) -> int:
    return cell.passed + _failed(cell)
