"""The checks that Caffe makes of a solver's own settings."""

from collections.abc import Iterator
from typing import NamedTuple

from caffe_conformance.files.source import Message
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.findings.codes import solver as codes
from caffe_conformance.spec.findings.finding import Code
from caffe_conformance.spec.text import counted, suggest

TRAIN_FIELDS = ("net", "net_param", "train_net", "train_net_param")

# In the order of the older `solver_type` enum.
_TYPES = ("SGD", "Nesterov", "AdaGrad", "RMSProp", "AdaDelta", "Adam")
_POLICIES = ("fixed", "step", "exp", "inv", "multistep", "poly", "sigmoid")


class SolverFault(NamedTuple):
    field: str
    code: Code
    message: str
    help: str


def solver_faults(solver: Message, test_nets: int, dialect: Dialect) -> Iterator[SolverFault]:
    for field, message, advice in _bad_settings(solver, dialect):
        yield SolverFault(field, codes.BAD_SETTING, message, advice)
    given = [name for name in TRAIN_FIELDS if solver.HasField(name)]
    if len(given) != 1:
        named = " and ".join(f"`{name}`" for name in given)
        message = f"the solver has both {named}" if given else "the solver names no net to train"
        advice = "give exactly one of `net`, `net_param`, `train_net` and `train_net_param`"
        yield SolverFault(given[-1] if given else "", codes.TRAIN_NET_COUNT, message, advice)
    else:
        for field, message, advice in _bad_test_settings(solver, test_nets):
            yield SolverFault(field, codes.TEST_SETTINGS, message, advice)
    if solver.max_iter > 0:
        for field, message, advice in _bad_updates(solver):
            outcome = f"{message}, so training aborts at its first update"
            yield SolverFault(field, codes.ABORTS_IN_TRAINING, outcome, advice)


def _bad_settings(solver: Message, dialect: Dialect) -> Iterator[tuple[str, str, str]]:
    kind = _TYPES[solver.solver_type] if solver.HasField("solver_type") else solver.type
    if solver.HasField("solver_type") and solver.HasField("type"):
        yield "solver_type", "the solver has both `type` and the older `solver_type`", "keep `type`"
    if kind not in _TYPES:
        yield "type", f"`{kind}` is not a solver type", suggest(kind, _TYPES) or ""
    if solver.average_loss < 1:
        yield "average_loss", "`average_loss` must be at least 1", "remove it, or raise it"
    has_prefix = solver.HasField("snapshot_prefix") or dialect.solver_defaults_snapshot_prefix
    if solver.snapshot and not has_prefix:
        message = f"{dialect.name} needs a `snapshot_prefix` to go with `snapshot`"
        yield "snapshot", message, 'add `snapshot_prefix: "folder/name"`'
    if kind in ("AdaGrad", "RMSProp") and solver.momentum != 0:
        yield "momentum", f"{kind} cannot be used with `momentum`", "remove `momentum`"
    if kind == "RMSProp" and not 0 <= solver.rms_decay < 1:
        yield "rms_decay", "`rms_decay` must be at least 0 and below 1", "the default is 0.99"


def _bad_test_settings(solver: Message, test_nets: int) -> Iterator[tuple[str, str, str]]:
    nets = counted(test_nets, "test net")
    if len(solver.test_iter) != test_nets:
        message = (
            f"the solver has {nets}, and {counted(len(solver.test_iter), '`test_iter` field')}"
        )
        advice = "give one `test_iter` for each test net; `train_net` is never tested"
        yield "test_iter" if solver.test_iter else "test_net", message, advice
    elif len(solver.test_state) not in (0, test_nets):
        states = counted(len(solver.test_state), "`test_state` block")
        message = f"the solver has {nets}, and {states}"
        yield "test_state", message, "give one `test_state` for each `test_iter`, or none"
    if test_nets and solver.test_interval <= 0:
        field = "test_interval" if solver.HasField("test_interval") else "test_iter"
        message = f"the solver has {nets}, but no positive `test_interval`"
        yield field, message, "say how many iterations lie between tests: `test_interval: 1000`"


def _bad_updates(solver: Message) -> Iterator[tuple[str, str, str]]:
    policies = (*_POLICIES, "plateau") if hasattr(solver, "plateau_winsize") else _POLICIES
    if not solver.HasField("lr_policy"):
        yield "", "the solver has no `lr_policy`", 'add `lr_policy: "fixed"`, or another policy'
    elif solver.lr_policy not in policies:
        advice = suggest(solver.lr_policy, policies) or ""
        yield "lr_policy", f"`{solver.lr_policy}` is not a learning-rate policy", advice
    elif solver.lr_policy == "step" and solver.stepsize == 0:
        message = "the `step` policy divides by `stepsize`, which is 0"
        yield "lr_policy", message, "add a positive `stepsize`"
    if solver.weight_decay and solver.regularization_type not in ("L1", "L2"):
        message = f"`{solver.regularization_type}` is not a regularisation type"
        yield "regularization_type", message, 'choose "L1" or "L2"'
