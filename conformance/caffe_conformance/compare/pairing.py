"""Which of the net's values each of a port's blobs may stand for.

A name does not settle it. After `conv1` and an in-place `relu1`, Caffe's `conv1` holds the
rectified values, a converter's may hold those before, and a runtime that fuses layers may keep
under one name what a later layer made. An output has no such freedom.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from caffe_conformance.compare.cause import Cause
from caffe_conformance.compare.outputs import is_scored, pair_by_name, pair_by_size
from caffe_conformance.net.dataflow import Lineage, Write
from caffe_conformance.spec.blob_names import in_place_name, match_names
from caffe_conformance.spec.contract import Array, Blobs


@dataclass(frozen=True, eq=False)
class Shown:
    """What a port gave for one set of inputs, under its own names and in Caffe's order of axes."""

    blobs: Blobs
    outputs: tuple[str, ...] | None = None  # the real ones, if the port tells them from the rest
    inputs: Collection[str] = ()  # the blobs that were read as the net's inputs
    # A backend's blob must hold the last value of Caffe's blob of that name.
    names_are_blobs: bool = False
    # The outputs of the run that showed the inner tensors, if that was another run.
    rerun: Blobs = field(default_factory=dict)
    rerun_cause: Cause | None = None  # what is at fault if only that run is right
    float32: frozenset[str] = frozenset()  # the blobs that no narrower number has gone into


@dataclass(frozen=True, eq=False)
class Scope:
    """What is to be compared."""

    lineage: Lineage
    owed: Sequence[Write]
    port_names: Mapping[str, str]  # the user's, for those of the net's names that differ
    left_out: Collection[str] = ()  # names from the part of the net that is not compared
    is_blocked: bool = False  # the port goes on past a layer that the reference cannot compute


@dataclass(frozen=True, eq=False)
class Pair:
    port_name: str
    values: Array
    candidates: tuple[Write, ...]  # in the net's order
    home: Write  # the candidate that the name most likely means
    is_output: bool = False
    # Only its name suggests that the tensor is this blob, so later values may disprove that.
    is_tentative: bool = False
    rerun: Array | None = None


@dataclass(frozen=True, eq=False)
class Pairing:
    pairs: tuple[Pair, ...]
    guessed: tuple[tuple[str, Write], ...]  # outputs that were paired without a name in common
    missing: tuple[Write, ...]  # owed, and not given
    unmatched: tuple[str, ...]  # the port's blobs that have no counterpart in the net
    unpaired_outputs: tuple[str, ...]  # those of them that are real outputs


def first_writes(lineage: Lineage) -> dict[str, Write]:
    """Where each name that a port may use begins: a blob's, a layer's, or both joined."""
    writes = list(lineage.declared_writes())[::-1]
    by_layer = {lineage.layers[write.layer].name: write for write in writes}
    in_place = {
        in_place_name(lineage.blob(write), lineage.layers[write.layer].name): write
        for write in writes
        if lineage.blob(write) in lineage.layers[write.layer].message.bottom
    }
    return in_place | by_layer | {lineage.blob(write): write for write in writes}


def resolve_names(
    names: Iterable[str], offered: Iterable[str], given: Mapping[str, str]
) -> dict[str, str]:
    """The port's name for each of the net's names that it has. `given` are the user's."""
    offered, taken = list(offered), set(given.values())
    matched = match_names(
        (name for name in names if name not in given),
        (name for name in offered if name not in taken),
    )
    return matched | {name: port_name for name, port_name in given.items() if port_name in offered}


def pair_up(scope: Scope, shown: Shown) -> Pairing:
    lineage, blobs, starts = scope.lineage, shown.blobs, first_writes(scope.lineage)
    inserted = [top for layer in lineage.layers if not layer.source for top in layer.tops]
    resolved = resolve_names([*starts, *inserted, *scope.left_out], blobs, scope.port_names)
    names = {n: found for n, found in resolved.items() if n in starts and n not in scope.left_out}
    by_name, guessed = _pair_outputs(scope, shown, names, resolved)
    guessed = [(n, w) for n, w in guessed if not _replaces_a_loss(lineage, w, blobs[n])]
    outputs = [*by_name, *guessed]
    pairs = [
        Pair(name, blobs[name], (write,), write, True, rerun=shown.rerun.get(name))
        for name, write in outputs
    ]
    used = {name for name, _ in outputs}
    # An output that took a blob's name says nothing of the first value of that blob.
    inner = {name: port_name for name, port_name in names.items() if port_name not in used}
    values = {write: blobs[name] for name, write in outputs}
    values |= {starts[name]: blobs[port_name] for name, port_name in inner.items()}
    for name, port_name in inner.items():
        candidates, home = _candidates(lineage, name, starts[name], blobs[port_name], values)
        is_certain = port_name == name if shown.outputs is None else port_name in shown.outputs
        is_tentative = not is_certain and name not in scope.port_names
        pairs.append(Pair(port_name, blobs[port_name], candidates, home, False, is_tentative))
    used.update(resolved.values())
    unmatched = tuple(name for name in blobs if name not in used)
    given = {write for _, write in outputs}
    return Pairing(
        tuple(pairs),
        tuple(guessed),
        tuple(write for write in scope.owed if write not in given),
        unmatched,
        tuple(name for name in shown.outputs or () if name in unmatched),
    )


def _pair_outputs(
    scope: Scope, shown: Shown, names: Mapping[str, str], resolved: Mapping[str, str]
) -> tuple[list[tuple[str, Write]], list[tuple[str, Write]]]:
    """The outputs that share a name with the net's, then those that are paired by elimination."""
    lineage, real = scope.lineage, shown.outputs
    # A port that goes on past the compared part has that part's outputs as inner tensors.
    goes_on = scope.is_blocked or any(resolved.get(name) in (real or ()) for name in scope.left_out)
    offered = set(shown.blobs if real is None or goes_on else real).difference(shown.inputs)
    find = partial(pair_by_name, lineage, first_writes(lineage), names, shown.names_are_blobs)
    by_name = list(find(scope.owed, offered))
    owed = [write for write in scope.owed if write not in dict(by_name).values()]
    if real is not None:
        # Where the comparison stops short of the net's end, the port's end is not its counterpart.
        inside = [write for write in owed if scope.left_out or is_scored(lineage, write)]
        by_name += find(inside, shown.blobs)
    paired = dict(by_name).values()
    owed = [w for w in owed if w not in paired and lineage.blob(w) not in scope.port_names]
    if goes_on:
        return by_name, []
    if real is not None and len(real) == len(scope.owed) == len(owed) == 1:
        return by_name, [(real[0], owed[0])]
    known = set(resolved.values())
    strangers = {
        n: shown.blobs[n] for n in (shown.blobs if real is None else real) if n not in known
    }
    if real is not None and len(strangers) == len(owed) == 1:
        return by_name, [(next(iter(strangers)), owed[0])]
    return by_name, list(pair_by_size(lineage, owed, strangers))


def _replaces_a_loss(lineage: Lineage, write: Write, values: Array) -> bool:
    """Whether the port gives probabilities where the net hands raw scores to a loss."""
    is_raw = lineage.layers[write.layer].known_kind.is_linear and is_scored(lineage, write)
    return is_raw and bool(((values >= 0) & (values <= 1)).all())


def _candidates(
    lineage: Lineage, name: str, start: Write, values: Array, shown: Mapping[Write, Array]
) -> tuple[tuple[Write, ...], Write]:
    """The values that an inner blob may hold, and the one that its name most likely means."""
    candidates, home, current, names_layers = [start], start, start, False
    while later := _absorbed_next(lineage, current):
        current, same_blob = later, lineage.blob(later) == name
        # A port that shows a later step under its own name means the first step by this name.
        names_layers |= later in shown
        if later not in shown or np.array_equal(shown[later], values):
            candidates.append(later)
        elif not same_blob:
            break
        if same_blob and not names_layers:
            home = later
    # Nothing reads the end of a chain, so nothing else would show a step missing there.
    return (tuple(candidates) if home in lineage.readers else (home,)), home


def _absorbed_next(lineage: Lineage, write: Write) -> Write | None:
    """The next value, if its layer works in place or is of a kind that gets fused."""
    for index in lineage.readers.get(write, ()):
        layer = lineage.layers[index]
        if lineage.blob(write) in layer.tops:
            return Write(index, layer.tops.index(lineage.blob(write)))
        if layer.known_kind.fusable:
            return Write(index, 0)
    return None
