"""However a backend goes wrong, it costs one request, and the next is answered."""

import json

import pytest

from caffe_conformance import InputError
from caffe_conformance.harness.backends.session import open_backend
from caffe_conformance.spec.contract import Unavailable
from tests.harness.support import FAULTY, miniature, program, request


def ask_around_the_fault(spec, **limits):
    with open_backend(spec, **limits) as session:
        faulty, after = session.ask(request(FAULTY)), session.ask(request())
    assert (after.status, after.answer.accuracy, after.stderr_tail) == ("answered", 1, "")
    return faulty


@pytest.mark.parametrize(
    ("name", "status", "message"),
    [
        ("Segfaults", "crash", "killed by SIGSEGV"),
        ("Aborts", "crash", "killed by SIGABRT"),
        ("Exits", "crash", "exited with status 0"),
        ("ExitsFromC", "crash", "exited with status 255"),
        ("ExitsLeavingAThread", "crash", "exited with status 3"),
        ("Hangs", "timeout", "no reply in 1 s"),
        ("StopsItself", "timeout", "no reply in 1 s"),
        ("PrintsForever", "error", "endless output: more than 64 MiB"),
        ("Raises", "error", "ValueError: not a Rejected (miniatures.py, line "),
        ("LeftABreakpoint", "error", "run with --in-process (miniatures.py, line "),
        ("ReturnsNothing", "error", "`accuracy()` must be an AccuracyResult, and is None"),
        ("ChangesScores", "error", "changed its input `scores`"),
    ],
)
def test_a_faulty_python_backend(name, status, message):
    reply = ask_around_the_fault(miniature(name), timeout=1 if status == "timeout" else 30)
    assert reply.status == status
    assert message in reply.message
    assert "last words" in reply.stderr_tail
    assert len(reply.stderr_tail) < 10_000
    assert "worker.py" not in reply.stderr_tail


@pytest.mark.parametrize(
    ("fault", "status", "message"),
    [
        ("garbage", "error", "printed is not a valid reply (it is not JSON"),
        ("cut-short", "error", "it is not JSON"),
        ("wrong-id", "error", "its `id` is not the request's"),
        ("unknown-key", "error", "unknown key `acuracy`: did you mean `accuracy`?"),
        ("endless-lines", "error", "endless output"),
        ("endless-line", "error", "endless output"),
        ("closes-its-output", "crash", "closed its output"),
    ],
)
def test_a_faulty_program(fault, status, message):
    reply = ask_around_the_fault(program(fault))
    assert reply.status == status
    assert message in reply.message


@pytest.mark.parametrize(
    "fault",
    ["prints", "prints-then-thinks", "replies-twice", "writes-as-windows", "replies-in-pieces"],
)
def test_an_untidy_program_is_understood(fault):
    assert ask_around_the_fault(program(fault)).answer.accuracy == 1


def test_prints_from_python_c_or_a_child_cannot_forge_a_message():
    with open_backend(miniature("Chatters")) as session:
        assert session.info.name == "Chatters"
        assert session.ask(request(FAULTY)).answer.accuracy == 1


@pytest.mark.parametrize(
    ("fault", "status"), [("never-reads", "timeout"), ("closes-its-input", "crash")]
)
def test_a_large_request_that_is_not_read_does_not_block(fault, status):
    with open_backend(program(fault), timeout=1 if status == "timeout" else 30) as session:
        assert session.ask(request(samples=500_000)).status == status


@pytest.mark.parametrize(
    ("name", "status"), [("Exits", "crash"), ("Raises", "error"), ("ChangesScores", "error")]
)
def test_in_process_survives_what_python_can_catch(name, status):
    asked = request(FAULTY)
    with open_backend(miniature(name), in_process=True) as session:
        assert session.ask(asked).status == status
    assert asked.scores[0, 0] > asked.scores[0, 1]


def test_a_worker_is_restarted_after_every_crash(tmp_path):
    with open_backend(program("starts", tmp_path / "log", "y" * 7)) as session:
        assert [session.ask(request(FAULTY)).status for _ in range(6)] == ["crash"] * 6
        assert session.ask(request()).status == "answered"


def test_only_three_failed_starts_in_a_row_give_a_worker_up(tmp_path):
    log = tmp_path / "log"
    with open_backend(program("starts", log, "nny" + "nny" + "nnn" + "y")) as session:
        for _ in range(2):
            assert session.ask(request()).status == "answered"
            assert session.ask(request(FAULTY)).status == "crash"
        for _ in range(2):
            reply = session.ask(request())
            assert reply.message.startswith("not run: ")
            assert reply.message.endswith("exited with status 1\nno device")
    assert len(log.read_text()) == 9


def greets(**changes):
    return program(
        "greets", json.dumps({"protocol": 1, "name": "x", "methods": ["shapes"], **changes})
    )


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (
            miniature("FailsToStart"),
            r"would not start: RuntimeError: no licence \(miniatures.py, line",
        ),
        (
            greets(protocol=2),
            "`protocol` must be 1, the version that this release speaks, and is 2",
        ),
        (greets(methods=["shape"]), "unknown method `shape`: did you mean `shapes`"),
        (greets(methods=[]), "none of the methods accuracy, shapes, forward"),
        (greets(name=None), "`name` must be a string"),
        (greets(dialect="ssd"), "unknown key `dialect`: did you mean `dialects`"),
        ("exec:echo hello", r"is not a valid greeting \(it is not JSON .*\): `hello`"),
    ],
    ids=range(7),
)
def test_a_backend_that_does_not_start_says_why(spec, message):
    with pytest.raises(InputError, match=message), open_backend(spec):
        pass


def test_start_up_has_its_own_time_limit():
    spec = program("never-greets")
    with pytest.raises(InputError, match=r"no greeting in 0\.1 s"):  # noqa: SIM117
        with open_backend(spec, startup_timeout=0.1, timeout=600):
            pass


def test_a_missing_backend_says_how_to_install_it():
    with (
        pytest.raises(Unavailable, match="pip install missing"),
        open_backend(miniature("Missing")),
    ):
        pass


def test_a_program_that_has_never_replied_is_asked_whether_it_flushes():
    with open_backend(program("says-nothing"), timeout=0.5) as session:
        first, _, later = (session.ask(request(top_k)) for top_k in (FAULTY, 1, FAULTY))
    assert first.message == "no reply in 0.5 s (does it flush its output?)"
    assert later.message == "no reply in 0.5 s"
