from dataclasses import replace

import numpy as np
import pytest

from caffe_backends.reference import Reference
from caffe_conformance.harness.backends.session import session_of
from caffe_conformance.harness.library.case import Provenance, Rejection
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.recording import Progress, read_drafts, record
from caffe_conformance.spec.errors import InputError
from tests.library.files import ACCURACY, HIT, saved, text_of

BEFORE = """\
# Wörter 😀
format: 1
suite: accuracy
cases:
  - id: a/new  # first
    why: A reason.
    clauses: [ACC-TIES]
    scores: [[1, 1], [1, 0], [1, 0]]
    labels: [1, 0, 1]  # trailing

  # The next is in braces.
  - {id: a/braces, why: x, clauses: ACC-TIES, scores: [[1, 2]], labels: [0]}
  - id: a/other-dialect
    expect:
      caffe-master: {accuracy: 0}  # derived
    recorded:
    clauses: [ACC-TIES]
    scores: [[1, 1]]
    labels: [1]
    why: |
      A reason.

  - id: a/stated
    why: A reason.
    clauses: [ACC-TIES]
    scores: [[1, 2]]
    labels: [1]
    expect: {accuracy: 1}
    recorded:
      - ssd
"""
AFTER = (
    BEFORE.replace(
        "# trailing\n",
        "# trailing\n    expect:\n      caffe-1.0: {accuracy: 2/3}\n    recorded: [caffe-1.0]\n",
    )
    .replace("[0]}", "[0], expect: {caffe-1.0: {accuracy: 0}}, recorded: [caffe-1.0]}")
    .replace(
        "# derived\n    recorded:",
        "# derived\n      caffe-1.0: {accuracy: 1}\n    recorded: [caffe-1.0]",
    )
    .replace("- ssd\n", "- ssd\n      - caffe-1.0\n")
)
POWER = """\
prototxt: |
  input: "x" input_shape { dim: 2 }
  layer { name: "root" type: "Power" bottom: "x" top: "y" power_param { power: 0.5 } }
  layer { name: "relu" type: "ReLU" bottom: "x" top: "z" }
inputs: {x: [4, -1]}
"""


class StandIn(Reference):
    """Answers as Caffe would, with no counts, so that the editing is tested without one."""

    def accuracy(self, request):
        return replace(super().accuracy(request), hits=None, count=None)


def recorded(path, shared=False):
    (draft,) = read_drafts([path])
    return record(draft, session_of(StandIn()), "caffe-1.0", shared=shared, advance=lambda _: None)


@pytest.mark.parametrize(
    "respell",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.rstrip("\n"),
        lambda text: text.replace("expect:\n      caffe-master", "Expect:\n      Caffe-Master"),
    ],
)
def test_recording_only_adds_and_is_done_once(tmp_path, respell):
    path = saved(tmp_path, respell(BEFORE))
    assert [each.progress for each in recorded(path)] == [Progress.FILLED] * 3 + [
        Progress.CONFIRMED
    ]
    assert path.read_bytes().decode() == respell(AFTER)
    assert {each.progress for each in recorded(path)} == {Progress.UNCHANGED}
    assert path.read_bytes().decode() == respell(AFTER)


def test_a_shared_answer_is_derived_for_the_other_dialects(tmp_path):
    path = saved(tmp_path, text_of(POWER, "layers"))
    recorded(path, shared=True)
    expectations = load_cases([path])[0].expectations
    assert [each.source for each in expectations.values()] == ["recorded", "derived", "derived"]
    np.testing.assert_equal(expectations["ssd"].expected.answer, {"y": [2, np.nan], "z": [4, 0]})


@pytest.mark.parametrize(
    ("body", "progress", "says"),
    [
        (ACCURACY + "expect: {accuracy: 0}", Progress.DIFFERS, "expects 0, and Caffe gives 1"),
        (ACCURACY + "expect: {rejected: x}", Progress.DIFFERS, "Caffe answers"),
        (ACCURACY + HIT + "top_k: 3", Progress.DIFFERS, "Caffe refuses"),
        ("scores: [[1, 2]]\nlabels: [2]", Progress.UNANSWERED, "outside [0, 2)"),
        ("scores: [[1, nan]]\nlabels: [0]", Progress.UNANSWERED, "mix NaN"),
    ],
)
def test_what_cannot_be_recorded_is_left_alone(tmp_path, body, progress, says):
    path = saved(tmp_path, text_of(body))
    (recording,) = recorded(path)
    assert recording.progress is progress
    assert says in recording.message
    assert path.read_text() == text_of(body)


@pytest.mark.parametrize("second", ["expect: *e", "expect: *e, dialects: [caffe-master, ssd]"])
def test_an_expectation_shared_by_alias_is_not_edited(tmp_path, second):
    text = text_of(ACCURACY + "expect: &e {caffe-master: {accuracy: 1}}\n")
    text += f"  - {{id: c, why: x, clauses: ACC-TIES, scores: [[1, 1]], labels: [0], {second}}}\n"
    path = saved(tmp_path, text)
    with pytest.raises(InputError, match="alias"):
        recorded(path)
    assert path.read_text() == text


def test_an_edit_made_meanwhile_is_kept(tmp_path):
    path = saved(tmp_path, text_of(ACCURACY))
    (draft,) = read_drafts([path])
    path.write_text("newer")
    with pytest.raises(InputError, match="changed while"):
        record(draft, session_of(Reference()), "caffe-1.0", shared=False, advance=lambda _: None)
    assert path.read_text() == "newer"


def test_recording_a_refusal_from_real_caffe(tmp_path, cli, caffe_python):
    path = saved(tmp_path, text_of(ACCURACY + "top_k: 3\n"))
    assert cli("cases", "record", path).returncode == 0
    expectation = load_cases([path])[0].expectations["caffe-1.0"]
    assert isinstance(expectation.expected, Rejection)
    assert "top_k" in expectation.expected.why
    assert expectation.source is Provenance.RECORDED


def test_without_caffe_nothing_is_recorded(tmp_path, cli):
    path = saved(tmp_path, text_of(ACCURACY))
    done = cli("cases", "record", path, env={"CAFFE_PYTHON": ""})
    assert (done.returncode, path.read_text()) == (2, text_of(ACCURACY))
    assert "CAFFE_PYTHON" in done.stderr
