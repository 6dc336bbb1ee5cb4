"""Writing the deploy files. They get their names only once they are read back and checked."""

import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from caffe_conformance.compare.result import Comparison
from caffe_conformance.export.rewriting.changes import Change
from caffe_conformance.export.rewriting.deploy import deploy_net, for_one_sample
from caffe_conformance.export.rewriting.verification import verify
from caffe_conformance.files.access import atomic_write, os_errors_as_input_errors, publish
from caffe_conformance.files.caffemodel import LARGEST_CAFFEMODEL
from caffe_conformance.files.caffemodel.encoding import encoded_net
from caffe_conformance.files.output_kinds import (
    REWRITTEN_NET,
    REWRITTEN_WEIGHTS,
    rewritten_net_mark,
    rewritten_weights_mark,
)
from caffe_conformance.files.overwriting import is_stream, require_replaceable
from caffe_conformance.files.prototxt import format_net
from caffe_conformance.inference.engine.outputs import inference_outputs
from caffe_conformance.inference.missing_weights import require_values, unfilled_slots
from caffe_conformance.inference.model import CannotRun, LoadedNet
from caffe_conformance.inference.named_values import named_values
from caffe_conformance.net.layers.sizes import is_known
from caffe_conformance.spec.contract import Blobs, Shape, Unsupported
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.finding import errors_in
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.options import NetOptions

NET_NAME, WEIGHTS_NAME = "deploy.prototxt", "weights.caffemodel"
_KINDS = {WEIGHTS_NAME: REWRITTEN_WEIGHTS, NET_NAME: REWRITTEN_NET}


@dataclass(frozen=True, eq=False, kw_only=True)
class RewriteOptions:
    outputs: Sequence[str] = ()  # none: the results of inference
    inputs: Blobs = field(default_factory=dict)  # to check on, besides seeded inputs
    fold_batchnorm: bool = False
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Rewrite:
    files: tuple[Path, ...]  # the net and its weights; none unless `ok`
    dialect: str
    inputs: Mapping[str, Shape]
    outputs: Mapping[str, Shape]
    changes: Sequence[Change]
    checks: Sequence[Comparison]
    ok: bool | None  # None if nothing differs, but no input exercised the net


def rewrite(
    whole: LoadedNet, folder: Path, options: RewriteOptions, sized: Collection[str] = ()
) -> Rewrite:
    """`whole` is from `with_data_shapes`. The user has given the `sized` inputs their shapes."""
    _require_free(folder)
    if whole.net.options.phase != "TEST":
        hint = f"leave out {option('--phase')}"
        raise InputError("a deploy net is the net of the TEST phase", hint=hint)
    named = named_values(whole, options.outputs or inference_outputs(whole.net))
    whole, outputs = named.model, list(dict.fromkeys(named.blobs.values()))
    if not outputs:
        if whole.check.ok is False or (whole.check.findings and not whole.net.layers):
            raise CannotRun(whole.check)
        raise InputError("the net computes nothing to deploy", path=whole.check.path)
    # An application may still fill an input that no layer reads.
    unread = [] if options.outputs else _unread_inputs(whole)
    fed = {top for each in whole.net.layers if each.kind and each.kind.is_data for top in each.tops}
    part = _part(whole, [*outputs, *unread], options.inputs)
    part = for_one_sample(part, outputs, fed.difference(sized))
    require_values(part, unfilled_slots(part), "Caffe would run it on untrained values")
    model, changes = deploy_net(whole, part, [*outputs, *unread], fold=options.fold_batchnorm)
    dialect, given = part.net.options.dialect, options.inputs
    with _drafts_for(folder) as drafts:
        _write(model, drafts)
        del model  # the check needs the memory for the weights that it reads
        written = _read_back(drafts, NetOptions(dialect))
        used = {name: values for name, values in given.items() if name in part.inputs}
        checks = list(verify(part, written, outputs, used, options.seed))
        agrees = all(each.agrees_where_tried for each in checks)
        ok = (any(each.ok for each in checks) or None) if agrees else False
        if ok:
            _publish(drafts, folder)
    shapes = cast("dict[str, Shape]", written.net.last_shapes())
    return Rewrite(
        (folder / NET_NAME, folder / WEIGHTS_NAME) if ok else (),
        dialect.name,
        cast("dict[str, Shape]", written.inputs),
        {name: shapes[name] for name in outputs},
        changes,
        checks,
        ok,
    )


def _require_free(folder: Path) -> None:
    for name, kind in _KINDS.items():
        if is_stream(folder / name):
            raise InputError("is not a regular file", path=folder / name)
        require_replaceable(folder / name, kind)


def _unread_inputs(whole: LoadedNet) -> list[str]:
    declared = (top for layer in whole.net.layers if layer.type == "Input" for top in layer.tops)
    return [top for top in declared if top in whole.net.outputs and is_known(whole.inputs[top])]


def _part(whole: LoadedNet, outputs: Sequence[str], inputs: Blobs) -> LoadedNet:
    """What the outputs need, with every shape known. Given inputs set only the open shapes."""
    part = whole.part(outputs, shapes={name: each.shape for name, each in inputs.items()})
    if inputs and not part.net.ok:
        part = part.for_inputs(inputs)
    if not part.net.ok:
        raise CannotRun(part.check)
    return part


@contextmanager
def _drafts_for(folder: Path) -> Iterator[Path]:
    """A hidden folder on the same file system, so that a failure leaves not even `folder`."""
    target = folder.resolve()
    with os_errors_as_input_errors("write", folder):
        nearest = next(each for each in (target, *target.parents) if each.is_dir())
        drafts = tempfile.TemporaryDirectory(prefix=".rewrite-", dir=nearest)
    with drafts:
        yield Path(drafts.name)


def _write(model: LoadedNet, folder: Path) -> None:
    source, dialect = model.check.source, model.net.options.dialect
    messages = [layer.message for layer in source.layers]
    net = type(source.message)(name=source.message.name or None, layer=messages)
    text = format_net(net).encode()
    with atomic_write(folder / NET_NAME, REWRITTEN_NET) as file:
        file.writelines((rewritten_net_mark([text]), text))
    layers = ((message, model.weights.get(message.name, ())) for message in messages)
    parts = list(encoded_net(layers, dialect.base, net.name))
    parts.insert(0, rewritten_weights_mark(parts))
    if sum(map(len, parts)) > LARGEST_CAFFEMODEL:
        raise InputError("the weights would pass a caffemodel's limit of 2 GiB")
    with atomic_write(folder / WEIGHTS_NAME, REWRITTEN_WEIGHTS) as file:
        file.writelines(parts)


def _read_back(folder: Path, options: NetOptions) -> LoadedNet:
    try:
        return LoadedNet.load(folder / NET_NAME, folder / WEIGHTS_NAME, options)
    except CannotRun as refusal:  # its findings point into drafts that are about to go
        cause = errors_in(refusal.check.findings)[0].message
        message = f"nothing was written, since the rewritten net would not load: {cause}"
        raise Unsupported(message) from None


def _publish(drafts: Path, folder: Path) -> None:
    _require_free(folder)  # again, so that neither file is replaced without the other
    with os_errors_as_input_errors("write", folder):
        folder.mkdir(parents=True, exist_ok=True)
    for name, kind in _KINDS.items():
        publish(drafts / name, folder / name, kind)
