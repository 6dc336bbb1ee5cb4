"""The fuzzer keeps to a profile, passes over known failures, and reports one abort once."""

from dataclasses import dataclass, replace

import pytest

from caffe_backends.reference import Reference
from caffe_conformance.harness.backends.reply import Reply, ReplyStatus
from caffe_conformance.harness.backends.session import session_of
from caffe_conformance.harness.known_failures_file import Key, KnownFailure
from caffe_conformance.harness.library.case_nets import is_for_training
from caffe_conformance.harness.results import Outcome
from caffe_conformance.inference.engine.inputs import request_net
from caffe_conformance.probes.fuzz.disagreement import DisagreementKind
from caffe_conformance.probes.fuzz.known import KnownCauses
from caffe_conformance.probes.fuzz.nets.generate import deploy_nets
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.dialects import CAFFE_1_0

REFERENCE = session_of(Reference())


@dataclass
class Aborting:
    info = replace(REFERENCE.info, name="mine")
    calls: int = 0

    def ask(self, request):
        self.calls += 1
        printed = f"bad index {self.calls}\nFatal Python error: Aborted\n  File x, line 1"
        return Reply.without_answer(ReplyStatus.CRASH, "killed by SIGABRT", printed)


def campaign(**options):
    pytest.importorskip("hypothesis")
    from caffe_conformance.probes.fuzz.search import Budget, fuzz

    options = {"seed": 0, "budget": Budget(600, 30), "layers": ["ReLU", "TanH"], **options}
    return fuzz(Aborting(), REFERENCE, Suite.LAYERS, CAFFE_1_0, deploy=True, **options)


def known(*patterns):
    entry = KnownFailure("aborts", (Outcome.CRASH,))
    entries = {Key("mine", "caffe-1.0", pattern): entry for pattern in patterns}
    return KnownCauses.of(entries, Aborting.info, "caffe-1.0")


def test_the_deploy_profile_has_no_rule_and_no_layer_for_training():
    for seed in range(30):
        request = deploy_nets(CAFFE_1_0).sample(CAFFE_1_0, seed).request
        assert not any(map(is_for_training, request_net(request).layers))
        assert (request.stages, request.level, "clude" in request.prototxt) == ((), 0, False)


def test_one_abort_is_one_finding():
    (finding,) = campaign().findings
    assert finding.disagreement.detail.startswith("killed by SIGABRT: bad index")


def test_a_known_cause_is_counted_and_is_no_finding():
    found = campaign(known=known("layers/*"))
    assert (found.findings, found.known) == ((), found.compared)


def test_a_listed_case_excuses_only_its_own_cause_and_outcome():
    causes = known("layers/spp/*")
    spp, relu = (deploy_nets(CAFFE_1_0, [kind]).sample(CAFFE_1_0, 1) for kind in ("SPP", "ReLU"))
    assert causes.explain(spp, DisagreementKind.CRASH)
    assert not causes.explain(spp, DisagreementKind.WRONG_ANSWER)
    assert not causes.explain(relu, DisagreementKind.CRASH)


def test_the_profile_refuses_a_layer_for_training(cli):
    pytest.importorskip("hypothesis")
    spec = "--backend=caffe_backends.reference:Reference"
    done = cli("fuzz", spec, "--profile=deploy", "--layer=Accuracy")
    assert (done.returncode, "no Accuracy layer" in done.stderr) == (2, True)
