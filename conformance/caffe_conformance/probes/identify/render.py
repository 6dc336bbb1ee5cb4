"""A backend's identity, for a terminal."""

from collections.abc import Iterator

from tabulate import tabulate

from caffe_conformance.probes.identify.verdict import Identity
from caffe_conformance.spec.text import listed, printable


def terminal_lines(identity: Identity) -> Iterator[str]:
    name = " ".join(filter(None, (identity.backend, identity.version)))
    yield printable(f"{name}, asked as {identity.asked_as}")
    yield ""
    rows = [(trait.subject, trait.description) for trait in identity.traits]
    yield tabulate(rows, tablefmt="plain", disable_numparse=True)
    yield from _unanswered(identity)
    if identity.nearest:
        yield ""
        yield from _verdict(identity)
    if identity.extensions:
        yield f"Loads the layers of these extensions: {', '.join(identity.extensions)}."


def _unanswered(identity: Identity) -> Iterator[str]:
    """The backend's own words, for the first probe of each question that it did not answer."""
    said: dict[str, str] = {}
    for trait in identity.traits:
        failed = [each for each in trait.observations if each.reading is None and each.message]
        if failed:
            said.setdefault(failed[0].message.strip().split("\n")[0], failed[0].probe)
    if said:
        yield ""
    for message, probe in said.items():
        yield printable(f"No answer to {probe}: {message}")


def _verdict(identity: Identity) -> Iterator[str]:
    if len(identity.matches) == 1:
        yield f"Matches {identity.matches[0]}."
    elif identity.matches:
        yield f"Matches {listed(identity.matches)}, which answer these probes alike."
    else:
        # Dialects that differ from the backend in the same ways share one list.
        groups: dict[tuple[str, ...], list[str]] = {}
        for likeness in identity.dialects:
            if likeness.dialect in identity.nearest:
                lines = (
                    f"  {each.subject}: {each.backend} (Caffe: {each.dialect})"
                    for each in likeness.differences
                )
                groups.setdefault(tuple(lines), []).append(likeness.dialect)
        yield "Matches no dialect."
        for differences, names in groups.items():
            yield f"Nearest: {listed(names)}, but for"
            yield from differences
