"""Building a net in Caffe's order: filter, insert splits, then set up one layer at a time."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from caffe_conformance.files.source import NetSource
from caffe_conformance.net.alignment import Alignment
from caffe_conformance.net.filtering import contradictory_rules, state_of
from caffe_conformance.net.given_shapes import check_given_shapes, requests_for_shapes
from caffe_conformance.net.layer_setup import set_up
from caffe_conformance.net.layers.registry import type_of
from caffe_conformance.net.layers.shape_rule import Refusal, ShapeRule
from caffe_conformance.net.layers.sizes import (
    NEVER_SHAPED,
    InferredShape,
    count,
    is_known,
    product,
    total,
)
from caffe_conformance.net.missing_bottoms import unknown_bottoms
from caffe_conformance.net.model import Net, NetLayer, Slot
from caffe_conformance.net.refusal_causes import diagnose
from caffe_conformance.net.sharing import SharedParams
from caffe_conformance.net.splits import WiredLayer, insert_splits
from caffe_conformance.net.unparsed_fields import may_have_meant
from caffe_conformance.spec.contract import PHASES
from caffe_conformance.spec.findings.codes.shapes import CONFLICTING_SETTINGS
from caffe_conformance.spec.findings.codes.wiring import IN_PLACE_ON_SHARED_BLOB, TOP_PRODUCED_TWICE
from caffe_conformance.spec.findings.finding import errors_in
from caffe_conformance.spec.limits import FLOAT32_BYTES
from caffe_conformance.spec.options import NetOptions
from caffe_conformance.spec.text import unknown_name

AUTOMATIC_TOP = "(automatic)"


def build_net(
    source: NetSource, options: NetOptions, rules: Mapping[str, ShapeRule] | None = None
) -> Net:
    """The net as Caffe would set it up. A refusal is a finding; only bad options raise.

    `rules` replaces the shape rules of some types, which is how mutants are made.
    """
    if options.phase not in PHASES:
        raise unknown_name("phase", options.phase, PHASES)
    unparsed = not source.layers and bool(errors_in(source.findings))
    if not unparsed:
        check_given_shapes(source, options)
    state = state_of(source, options)
    kept = [layer for layer in source.layers if state.keeps(layer.message)]
    builder = _Builder(options, rules or {})
    for wired in insert_splits(kept):
        builder.add(wired)
    layers = tuple(builder.layers)
    findings = (
        *source.findings,
        *contradictory_rules(source.layers),
        *unknown_bottoms(source, kept, state),
        *diagnose(layers, builder.refusals),
        *requests_for_shapes(layers, options.dialect),
    )
    return Net(
        name=source.message.name,
        options=options,
        layers=layers,
        outputs=tuple(sorted(builder.unconsumed_blobs)),
        memory_bytes=None if unparsed else product((total(builder.counts), FLOAT32_BYTES)),
        ok=False if errors_in(findings) else all(map(_is_certain, layers)) or None,
        findings=findings,
    )


def _is_certain(layer: NetLayer) -> bool:
    is_opaque = layer.kind is not None and layer.kind.needs_user_code
    return not is_opaque and all(map(is_known, layer.top_shapes))


@dataclass(frozen=True, slots=True)
class _Blob:
    shape: InferredShape
    feed: Slot | None  # the top that holds its values, which is never an inserted Split's
    creator: int  # the index of the first layer to use its name


@dataclass
class _Builder:
    """The state of a net part-way through set-up."""

    options: NetOptions
    rules: Mapping[str, ShapeRule]
    layers: list[NetLayer] = field(default_factory=list)
    refusals: list[tuple[int, Refusal]] = field(default_factory=list)
    blobs: dict[str, _Blob] = field(default_factory=dict)
    unconsumed_blobs: set[str] = field(default_factory=set)
    readers: dict[str, int] = field(default_factory=dict)  # by blob name: a layer's index
    files_written: set[str] = field(default_factory=set)
    counts: list[int | None] = field(default_factory=list)
    shared: SharedParams = field(default_factory=SharedParams)

    def __post_init__(self) -> None:
        self.alignment = Alignment(self.layers)

    def add(self, wired: WiredLayer) -> None:
        index, message = len(self.layers), wired.message
        bottoms = [self.blobs.get(name) for name in wired.bottoms]
        shapes = tuple(blob.shape if blob else None for blob in bottoms)
        feeds = tuple(blob.feed if blob else None for blob in bottoms)
        kind = type_of(message, self.options.dialect)
        if kind and kind.name in self.rules:
            kind = replace(kind, rule=self.rules[kind.name])
        clashes = [*self._name_clashes(wired), *self._file_clash(wired)]
        if kind and kind.finds_offsets:
            try:
                wired = self.alignment.with_offsets(wired, feeds, shapes)
            except Refusal as refusal:
                clashes.append(refusal)
            message = wired.message
        setup = set_up(wired, shapes, self.options, kind)
        shared, sharing_refusals = self.shared.register(index, message, setup.params or ())
        refusals = [*clashes, *setup.refusals, *sharing_refusals]
        self.refusals += [(index, refusal) for refusal in refusals]
        self.readers.update(dict.fromkeys(wired.bottoms, index))
        self.unconsumed_blobs.difference_update(wired.bottoms)
        self.unconsumed_blobs.update(wired.tops)
        self.counts += map(count, setup.tops)
        for position, (name, shape) in enumerate(zip(wired.tops, setup.tops, strict=False)):
            creator = self.blobs[name].creator if name in self.blobs else index
            self.blobs[name] = _Blob(
                shape, (index, position) if wired.source else feeds[0], creator
            )
        self.layers.append(
            NetLayer(
                name=message.name,
                type=message.type,
                kind=kind,
                bottoms=wired.bottoms,
                tops=wired.tops + (AUTOMATIC_TOP,) * (len(setup.tops) - len(wired.tops)),
                bottom_shapes=_plain(shapes),
                top_shapes=_plain(setup.tops),
                param_shapes=setup.params,
                loss_weights=setup.loss_weights,
                phase=PHASES[message.phase] if message.HasField("phase") else self.options.phase,
                message=message,
                source=wired.source,
                feeds=feeds,
                shared_params=shared,
                refused=bool(refusals or (wired.source and wired.source.unparsed_fields)),
            )
        )

    def _name_clashes(self, wired: WiredLayer) -> Iterator[Refusal]:
        seen = set()
        for position, top in enumerate(wired.tops):
            in_place = wired.bottoms[position : position + 1] == (top,)
            if top in seen and not in_place:
                says, fix = f"lists the top `{top}` twice", "rename one of them"
                yield Refusal(TOP_PRODUCED_TWICE, says, fix, f"top[{position}]")
                return
            if top in self.blobs and not in_place:
                rivals = (wired.source, self.layers[self.blobs[top].creator].source)
                if not any(may_have_meant(rival, "include", "exclude") for rival in rivals):
                    yield self._second_producer(wired, position)
                return
            seen.add(top)

    def _file_clash(self, wired: WiredLayer) -> Iterator[Refusal]:
        """HDF5Output keeps its file open from set-up on, so a second layer cannot create it."""
        if wired.message.type == "HDF5Output" and (
            name := wired.message.hdf5_output_param.file_name
        ):
            if name in self.files_written:
                says, fix = f"writes `{name}`, as an earlier layer does", "give each its own file"
                yield Refusal(CONFLICTING_SETTINGS, says, fix, "hdf5_output_param.file_name")
            self.files_written.add(name)

    def _second_producer(self, wired: WiredLayer, position: int) -> Refusal:
        top, path, declared = wired.tops[position], f"top[{position}]", list(wired.message.bottom)
        if declared[position : position + 1] == [top]:
            return Refusal(
                IN_PLACE_ON_SHARED_BLOB,
                f"runs in place on `{top}`, which {self._other_use(wired, top)}",
                "give this top a new name, and use it in the layers that want the new values",
                path,
            )
        first = self.layers[self.blobs[top].creator]
        fix = "rename one of the tops"
        if top in declared:
            fix = f"to run in place list `{top}` as bottom {position + 1}, or else rename the top"
        elif not declared and not first.bottoms:
            fix = "give each layer its own `include { phase: ... }` rule, or rename one top"
        says = f"produces `{top}`, which {first.label} also produces in {self.options.phase}"
        return Refusal(TOP_PRODUCED_TWICE, says, fix, path)

    def _other_use(self, wired: WiredLayer, name: str) -> str:
        if list(wired.message.bottom).count(name) > 1:
            return "it reads twice"
        split = wired.bottoms[wired.tops.index(name)].rpartition("_")[0]
        reader = self.readers.get(f"{split}_0")
        return "has a loss weight" if reader is None else f"{self.layers[reader].label} reads too"


def _plain(shapes: tuple[InferredShape, ...]) -> tuple[InferredShape, ...]:
    return tuple(() if shape is NEVER_SHAPED else shape for shape in shapes)
