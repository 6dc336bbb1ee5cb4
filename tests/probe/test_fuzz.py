import json
import subprocess
import sys

import pytest

from caffe_backends.reference import Reference
from caffe_conformance.harness.backends.registry import load_backend
from caffe_conformance.harness.backends.session import open_backend, session_of
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.runner import run_case
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.dialects import CAFFE_1_0, CAFFE_MASTER
from tests.probe import faulty

pytest.importorskip("hypothesis")

from caffe_conformance.probes.fuzz.saving import save
from caffe_conformance.probes.fuzz.search import Budget, fuzz

REFERENCE = session_of(Reference(), "reference")
# Runs are bounded by their number of inputs, so that a slow machine changes nothing.
UNHURRIED = ("--seconds", 200)


def search(backend, suite, examples, *, against=REFERENCE, dialect=CAFFE_1_0, seed=0):
    return fuzz(backend, against, suite, dialect, seed=seed, budget=Budget(200, examples))


def causes(campaign):
    return [(each.disagreement.kind, *each.trial.features) for each in campaign.findings]


def test_argmax_shrinks_to_one_tie_of_two_classes(cli, tmp_path):
    done = cli("fuzz", "--backend", "numpy-argmax", "--examples", 150, *UNHURRIED, cwd=tmp_path)
    assert done.returncode == 1
    assert [path.name for path in tmp_path.iterdir()] == ["fuzz-cases"]
    (case,) = load_cases(list(tmp_path.glob("fuzz-cases/accuracy-tie-*")))
    request = case.request("caffe-1.0")
    assert (request.scores.tolist(), request.labels.size) == ([[0, 0]], 1)
    assert (case.clauses, case.expectations["caffe-1.0"].source) == (("ACC-TIES",), "derived")

    rerun = done.stdout.splitlines()[-1].split()[1:]
    results = json.loads(cli(*rerun, "--format", "json", cwd=tmp_path).stdout)["results"]
    assert {result["outcome"] for result in results} == {"fail"}
    assert cli("run", "--cases", "fuzz-cases", cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("backend", "suite", "cause", "clause"),
    [
        (faulty.RoundsLabels, Suite.ACCURACY, "fractional label", "ACC-LABEL"),
        (faulty.RaisesOnInnerAxes, Suite.ACCURACY, "inner axes", "ACC-LAYOUT"),
        (faulty.ForgetsSplits, Suite.NETS, "split", "NET-SPLIT"),
        (faulty.AveragesEveryPooling, Suite.LAYERS, "Pooling", "LAY-POOL-WINDOW"),
    ],
)
def test_a_fault_becomes_a_case_that_only_its_backend_fails(
    backend, suite, cause, clause, tmp_path
):
    session = session_of(backend())
    finding = search(session, suite, 60).findings[0]
    assert finding.shrunk
    assert cause in finding.trial.features
    (case,) = load_cases([save(finding, session.info, REFERENCE.info, tmp_path)])
    assert clause in case.clauses
    assert run_case(REFERENCE, case, "caffe-1.0").outcome == "pass"
    assert run_case(session, case, "caffe-1.0").outcome in ("fail", "error")


def test_each_cause_is_reported_once():
    campaign = search(session_of(load_backend("numpy-argmax")), Suite.ACCURACY, 400)
    assert sorted(causes(campaign)) == [("wrong-answer", "NaN"), ("wrong-answer", "tie")]
    assert campaign.unsupported


def test_a_seed_fixes_the_inputs():
    def asked(seed):
        shapes = []

        class Spy:
            def accuracy(self, request):
                shapes.append(request.scores.shape)
                return Reference().accuracy(request)

        search(session_of(Spy()), Suite.ACCURACY, 30, seed=seed)
        return shapes

    assert asked(1) == asked(1) != asked(2)


def test_a_crash_is_shrunk():
    with open_backend(f"{faulty.__file__}:AbortsOnNan") as session:
        assert causes(search(session, Suite.ACCURACY, 20)) == [("crash", "NaN")]


def test_the_time_box_ends_shrinking_and_keeps_the_finding(cli, tmp_path):
    spec = f"{faulty.__file__}:Constant"
    done = cli("fuzz", "--backend", spec, "--seconds", 0.01, "--format", "json", "-o", tmp_path)
    (finding,) = json.loads(done.stdout)["suites"][0]["findings"]
    assert (done.returncode, finding["shrunk"]) == (1, False)
    assert len(load_cases([tmp_path])) == 1


def test_ctrl_c_keeps_the_findings():
    class Interrupted(faulty.Constant):
        calls = 0

        def accuracy(self, request):
            self.calls += 1
            if self.calls > 1:
                raise KeyboardInterrupt
            return super().accuracy(request)

    campaign = search(session_of(Interrupted()), Suite.ACCURACY, 100)
    assert campaign.interrupted
    assert causes(campaign) == [("wrong-answer",)]


def test_no_file_is_replaced(tmp_path):
    session = session_of(faulty.Constant())
    finding = search(session, Suite.ACCURACY, 1).findings[0]
    first = save(finding, session.info, REFERENCE.info, tmp_path)
    assert save(finding, session.info, REFERENCE.info, tmp_path) == first
    edited = first.read_text() + "# mine\n"
    first.write_text(edited)
    assert save(finding, session.info, REFERENCE.info, tmp_path) != first
    assert first.read_text() == edited
    assert len(load_cases([tmp_path])) == 2


@pytest.mark.parametrize("dialect", [CAFFE_1_0, CAFFE_MASTER], ids=lambda dialect: dialect.name)
def test_the_built_in_backends_agree(dialect):
    campaign = search(session_of(load_backend("vectorized")), Suite.ACCURACY, 200, dialect=dialect)
    assert (causes(campaign), campaign.compared) == ([], 200)


@pytest.mark.parametrize("suite", Suite)
def test_the_reference_agrees_with_real_caffe(caffe_python, suite):
    with open_backend("caffe") as caffe:
        campaign = search(REFERENCE, suite, 60, against=caffe)
    assert causes(campaign) == []
    assert campaign.compared > 50


def test_only_real_caffe_records(caffe_python, tmp_path):
    session = session_of(faulty.Constant())
    with open_backend("caffe") as caffe:
        finding = search(session, Suite.ACCURACY, 1, against=caffe).findings[0]
        (case,) = load_cases([save(finding, session.info, caffe.info, tmp_path)])
    assert case.expectations["caffe-1.0"].source == "recorded"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--backend", "reference"], "on both sides"),
        (["--backend", "vectorised"], "did you mean `vectorized`"),
        (["--backend", "vectorized", "--suite", "nets"], "has no `shapes` method"),
        (["--backend", "vectorized", "--seconds", "nan"], "not a finite number"),
        (["--backend", "vectorized", "-o", f"{__file__}/cases"], "cannot write"),
        (["--backend", f"{faulty.__file__}:SupportsNothing", "--examples", 5], "could be compared"),
    ],
)
def test_no_verdict(cli, tmp_path, arguments, message):
    done = cli("fuzz", *arguments, cwd=tmp_path)
    assert done.returncode == 2
    assert message in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_without_hypothesis_it_names_the_extra():
    script = (
        "import sys; sys.modules['hypothesis'] = None\n"
        "from caffe_conformance.cli.main import main; main()"
    )
    command = [sys.executable, "-c", script, "fuzz", "--backend", "vectorized"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 2
    assert "caffe-conformance[fuzz]" in done.stderr


def test_a_hang_is_a_finding(cli, tmp_path):
    spec = f"{faulty.__file__}:Hangs"
    done = cli("fuzz", "--backend", spec, "--seconds", 0.01, "--timeout", 0.5, "-o", tmp_path)
    assert done.returncode == 1
    assert "timeout: the plainest input" in done.stdout
