"""What is to be compared, and on which inputs. One plan serves a file on every runtime."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from caffe_conformance.compare.criteria import Criteria, Precision
from caffe_conformance.compare.outputs import owed_writes
from caffe_conformance.compare.pairing import Scope
from caffe_conformance.compare.ports.port import Port
from caffe_conformance.compare.trials import Trial, Trials, with_small_variances
from caffe_conformance.inference.model import CannotRun, LoadedNet
from caffe_conformance.inference.parts import inner_blobs
from caffe_conformance.inference.seeding import seeded
from caffe_conformance.net.dataflow import lineage_of
from caffe_conformance.net.model import Net
from caffe_conformance.spec.contract import Blobs
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.findings.finding import errors_in
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import suggest


@dataclass(frozen=True)
class Effort:
    """`export` makes several comparisons of one file, and shares the work out among them."""

    varies_batch: bool = True
    tries_each_kind: bool = True  # of seeded input; if not, only until the outputs are exercised
    # A float32 port shows its inner tensors only if its outputs leave a doubt.
    outputs_first: bool = False


@dataclass(frozen=True, eq=False)
class ComparisonPlan:
    model: LoadedNet  # the part that is compared
    scope: Scope
    criteria: Criteria  # with the precision to use
    is_precision_given: bool
    seed: int
    effort: Effort
    usual: Sequence[Trial]  # which every port gets
    seeded_trials: Trials | None
    blocked_by: tuple[str, ...]  # why part of the net cannot be computed

    def batches(self) -> Iterator[Sequence[Trial]]:
        """The usual trials, and then single ones for a net that is not yet exercised."""
        yield self.usual
        if self.seeded_trials:
            yield from ([trial] for trial in self.seeded_trials.further())


def plan_for(
    model: LoadedNet,
    port: Port,
    inputs: Blobs | None,
    criteria: Criteria,
    outputs: Sequence[str],
    seed: int,
    effort: Effort,
) -> ComparisonPlan:
    precision = criteria.precision or port.precision
    require_names("net", port.naming.port_names, sorted(_names(model.net)))
    part, left_out, blocked_by = _part_to_compare(model, outputs, inputs or {})
    port.check_model(part)
    used = {name: blob for name, blob in (inputs or {}).items() if name not in part.unused_inputs}
    part, given = seeded(part, used or port.recorded_inputs(part), seed)
    lineage = lineage_of(part.net.layers)
    owed = owed_writes(part.net, lineage, outputs)
    first = owed if effort.outputs_first and precision is Precision.FLOAT32 else ()
    trials = None
    if "inputs" in part.seeded:
        trials = Trials(
            part,
            seed,
            precision,
            port.input_ranges(part),
            is_calibrated=precision is Precision.INT8 and port.is_calibrated,
            has_free_batch=effort.varies_batch and port.batch_size is None,
            tries_each_kind=effort.tries_each_kind,
            shown_first=first,
        )
        usual = trials.usual()
    else:
        origin = "the given inputs" if inputs else "the dump's inputs"
        usual = [Trial(origin if given else "the net's own constant inputs", part, given, first)]
    if "weights" in part.seeded and port.runs_any_net:
        usual += with_small_variances(usual[0], seed)
    return ComparisonPlan(
        part,
        Scope(lineage, owed, port.naming.port_names, left_out, bool(blocked_by)),
        replace(criteria, precision=precision),
        criteria.precision is not None,
        seed,
        effort,
        usual,
        trials,
        blocked_by,
    )


def _part_to_compare(
    model: LoadedNet, outputs: Sequence[str], inputs: Blobs
) -> tuple[LoadedNet, set[str], tuple[str, ...]]:
    """The part, the names that belong to the rest, and why the rest cannot be computed."""
    if outputs or inner_blobs(model.net, inputs):
        shapes = {name: blob.shape for name, blob in inputs.items()}
        part = model.part(outputs or model.net.outputs, inputs, shapes)
        return part, _names(model.net) - _names(part.net), ()
    refused = {finding.layer for finding in errors_in(model.check.findings)}
    if model.loaded.ok is False or any(x.kind and x.name in refused for x in model.net.layers):
        raise CannotRun(model.check)  # a fault in the files, and not a gap in the reference
    part, left_out = model.reachable()
    # A blob that a later layer overwrites in place is no longer the part's in the port.
    names = {name for each in left_out for name in each.layer.tops}
    names |= _names(model.net) - _names(part.net)
    return part, names, tuple(each.reason for each in left_out if each.blocks)


def _names(net: Net) -> set[str]:
    return {name for layer in net.layers if layer.source for name in (layer.name, *layer.tops)}


def require_names(
    side: str, names: Sequence[str] | Mapping[str, str], known: Sequence[str]
) -> None:
    for name in names:
        if name not in known:
            message = f"{option('--map')}: the {side} has no blob `{name}`"
            raise InputError(message, hint=suggest(name, known))
