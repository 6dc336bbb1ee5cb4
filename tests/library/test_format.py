import math

import numpy as np
import pytest

from caffe_conformance.harness.library.case import Provenance, Rejection, Tolerance
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.spec.contract import LayerRow
from caffe_conformance.spec.errors import InputError
from tests.library.files import ACCURACY, BODY_LINE, HIT, loaded, refusal, saved, text_of

SKETCH = """\
format: 1
suite: accuracy
cases:
  - id: accuracy/ties/label-is-higher-index
    why: Two classes tie for first place, and the label is the later one.
    clauses: [ACC-TIES]
    scores: [[0.5, 0.5]]
    labels: [1]
    expect:
      caffe-1.0: {accuracy: 1}
      caffe-master: {accuracy: 0}
"""
REFUSED = "expect: {rejected: no good}\n"


def test_ssd_follows_the_release_and_is_never_recorded_with_it(tmp_path):
    (case,) = load_cases([saved(tmp_path, SKETCH + "    recorded: [caffe-1.0]\n")])
    assert {
        name: (each.expected.answer.accuracy, each.source)
        for name, each in case.expectations.items()
    } == {
        "caffe-1.0": (1, Provenance.RECORDED),
        "caffe-master": (0, Provenance.DERIVED),
        "ssd": (1, Provenance.DERIVED),
    }
    assert (case.line, case.subject, case.request("ssd").dialect) == (4, "accuracy/ties", "ssd")


@pytest.mark.parametrize(
    ("body", "dialects"),
    [
        (HIT, ["caffe-1.0", "caffe-master", "ssd"]),
        (HIT + "dialects: ssd", ["ssd"]),
        ("expect: {caffe-master: {accuracy: 1}}", ["caffe-master"]),
        ("expect: {caffe-1.0: {accuracy: 1}}\ndialects: [caffe-1.0]", ["caffe-1.0"]),
    ],
)
def test_the_dialects_that_a_case_applies_to(tmp_path, body, dialects):
    expectations = loaded(tmp_path, ACCURACY + body).expectations
    assert list(expectations) == dialects
    assert {each.source for each in expectations.values()} == {Provenance.DERIVED}


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("suite: accuracy", "Suite: Accuracy").replace("format", "FORMAT"),
        lambda text: text.replace("ACC-TIES", "acc_ties").replace("caffe-1.0", "Caffe 1.0"),
        lambda text: text.replace("    labels", "    Top-K: 1\n    Labels"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "---\n" + text + "...\n",
        lambda text: text.replace("0.5, 0.5", "1/2, 5e-1").replace("Two", "Some"),
        lambda text: text.replace("[1]", "\n      - 1.0\n    top_k: 1\n    ignore_label:"),
        lambda text: text.replace("0.5, 0.5", "&half .5, *half"),
        lambda text: text.replace("labels: [1]", "<<: {labels: [1], scores: 9}"),
    ],
)
def test_spelling_and_layout_leave_the_digest_alone(tmp_path, respell):
    first, second = (load_cases([saved(tmp_path, text)])[0] for text in (SKETCH, respell(SKETCH)))
    assert first.digest == second.digest


def test_any_change_of_meaning_changes_the_digest(tmp_path):
    changes = ["", "top_k: 2", "axis: -1", "ignore_label: 0", "tolerance: 0", "dialects: ssd"]
    bodies = [ACCURACY + HIT + change for change in changes]
    bodies += [ACCURACY + REFUSED, ACCURACY.replace("2", "3") + HIT]
    assert len({loaded(tmp_path, body).digest for body in bodies}) == len(bodies)


def test_numbers_that_yaml_takes_for_text(tmp_path):
    body = "scores: [1e-6, nan, .nan, inf, -.inf, -2/3, -0.0, 010]\nlabels: 0\n" + REFUSED
    scores = loaded(tmp_path, body).request("ssd").scores
    wanted = [1e-6, math.nan, math.nan, math.inf, -math.inf, -2 / 3, -0.0, 10]
    assert scores.tobytes() == np.array(wanted, np.float32).tobytes()


def test_a_table_keeps_names_that_yaml_takes_for_numbers(tmp_path):
    body = """\
        prototxt: x
        data_shapes: {h5: {x: [2]}, db: [1, 2, 3]}
        expect:
          memory_bytes: 28
          layers: [[no, T, [1.50], {on: [2, 3], 007: []}, [[4], []]]]
    """
    case = loaded(tmp_path, body, "nets")
    row = LayerRow("no", "T", ("1.50",), ("on", "007"), ((2, 3), ()), ((4,), ()))
    assert case.expectations["ssd"].expected.answer == (row,)
    assert case.request("ssd").data_shapes == {"db": (1, 2, 3), "h5": {"x": (2,)}}


def test_a_prototxt_beside_the_case_can_be_varied(tmp_path):
    saved(tmp_path, "\ufeffone\r\ntwo\r\n", "net.prototxt")
    body = "prototxt: {file: net.prototxt, replace: {two: 2}, append: three}\n" + REFUSED
    case = loaded(tmp_path, body, "nets")
    assert case.request("ssd").prototxt == "one\n2\n\nthree"
    assert case.expectations["ssd"].expected == Rejection("no good")
    ambiguous = text_of(body.replace("two", "o"), "nets")
    assert "occurs 2 times" in str(refusal(tmp_path, ambiguous))


def test_a_layers_case_asks_for_what_it_expects_with_fresh_arrays(tmp_path):
    body = "prototxt: x\ninputs: {x: [1]}\nweights: {fc: [2, [3]]}\nexpect: {blobs: {y: 4}}"
    case = loaded(tmp_path, body, "layers")
    case.request("ssd").inputs["x"][0] = 9
    request = case.request("ssd")
    assert (request.inputs["x"].tolist(), request.outputs) == ([1], ("y",))
    assert [blob.tolist() for blob in request.weights["fc"]] == [2, [3]]
    assert case.tolerance == Tolerance(1e-5, 1e-5)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("topk: 2", "unknown key `topk` (did you mean `top_k`?)"),
        ("labels: [0]", "`labels` is given twice, first on line 8"),
        ("top_k: two", "`top_k` needs a whole number, but has `two`"),
        ("top_k: -1", "from 0 to 4,294,967,295"),
        ("per_class: maybe", "needs true or false"),
        ("dialects: [caffe-1]", "did you mean `caffe-1.0`?"),
        ("tolerance: -1", "not negative"),
        ("tolerance: 0.3", "could hide one miscounted sample"),
        ("tolerance: {relative: 0.3}", "could hide one miscounted sample"),
        ("axis: !!python/object:os.system x", "YAML tags"),
        ("axis: *missing", "unknown anchor `missing`"),
        ("axis: &self [*self]", "unknown anchor `self`"),
        ("axis: a: b", "put text that holds `: ` in quotes"),
        ("axis: \x00", "control character U+0000"),
        ("[1]: 2", "a key must be text"),
    ],
)
def test_a_bad_key_is_named_with_its_line(tmp_path, line, says):
    error = refusal(tmp_path, text_of(ACCURACY + HIT + line + "\n"))
    assert says in str(error)
    assert error.line == BODY_LINE + 3


@pytest.mark.parametrize(
    ("expect", "says"),
    [
        ("", "expects nothing"),
        ("expect: 1", "write {accuracy: ...}"),
        ("expect: {acuracy: 1}", "did you mean `accuracy`?"),
        ("expect: {accuracy: 97}", "a share from 0 to 1"),
        ("expect: {accuracy: 1/0}", "needs a number"),
        ("expect: {accuracy: 1, rejected: x}", "must stand alone"),
        ("expect: {rejected: false}", "needs a reason"),
        ("expect: {rejected: this, and that}", "holds a comma in quotes"),
        ("expect: {accuracy: 1, ssd: {accuracy: 1}}", "stands beside dialects"),
        ("expect: {accuracy: 1, per_class: [0, 1]}", "add `per_class: true`"),
        (HIT + "per_class: true", "must expect it too"),
        ("expect: {caffe-1.0: {accuracy: 1}}\nrecorded: ssd", "no expectation of its own"),
        ("expect: {unspecified: x}\nrecorded: ssd", "nothing to record"),
        ("expect: {ssd: {accuracy: 1}}\ndialects: caffe-1.0", "leaves it out"),
    ],
)
def test_a_bad_expectation(tmp_path, expect, says):
    assert says in str(refusal(tmp_path, text_of(ACCURACY + expect)))


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "the file is empty"),
        ("- 1", "the file needs a mapping"),
        ("format: 2\nnovelty: 1", "this release reads format 1"),
        (SKETCH.replace("format: 1\n", ""), "`format` is missing"),
        (SKETCH.replace("suite: accuracy", "suite: net"), "did you mean `nets`?"),
        (SKETCH.replace("ACC-TIES", "ACC-TIE"), "did you mean `ACC-TIES`?"),
        ("Format: 2\nnovelty: 1", "this release reads format 1"),
        (SKETCH + "    Labels: [0]\n", "`labels` is given twice, first on line 8"),
        (f"```yaml\n{SKETCH}```\n", "remove the Markdown fence"),
        (SKETCH.replace("format: 1", "format:\u00a01"), "no-break spaces"),
        (SKETCH.replace("[ACC-TIES]", "[]"), "cites no clause"),
        (SKETCH.replace("ties/label", "ties/ label"), "a name such as"),
        (SKETCH.replace("    labels", "\tlabels"), "indent with spaces"),
        (SKETCH + "---\n" + SKETCH, "a second YAML document"),
        (SKETCH + SKETCH.partition("cases:\n")[2], "already used at"),
        (SKETCH.encode("utf-16"), "not UTF-8"),
        (text_of("prototxt: x\nexpect: {layers: [[a, b]]}", "nets"), "a row is"),
        (text_of("prototxt: x\nexpect: {layers: [], memory_bytes: 4}", "nets"), "add up to 0"),
        (text_of("prototxt: x\nexpect: {blobs: {}}", "layers"), "at least one blob"),
    ],
)
def test_a_bad_file(tmp_path, text, says):
    assert says in str(refusal(tmp_path, text))


@pytest.mark.parametrize("hits", [0, 1, 2500, 4999, 5000])
def test_the_default_tolerance_hides_no_miscount(tmp_path, hits):
    body = "scores: {shape: [5000, 2], fill: 0}\nlabels: {shape: [5000], fill: 0}\n"
    tolerance = loaded(tmp_path, body + f"expect: {{accuracy: {hits}/5000}}").tolerance
    wrong = {(hits + more) / (5000 + extra) for more in (-1, 0, 1) for extra in (-1, 0, 1)}
    gaps = [abs(share - hits / 5000) for share in wrong - {hits / 5000}]
    assert 0 < tolerance.absolute < min(gaps)


def test_aliases_and_nesting_are_bounded(tmp_path):
    laughs = ["a0: &a0 [x]", *(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]" for n in range(1, 30))]
    assert "aliases expand past" in str(refusal(tmp_path, "\n".join(laughs)))
    assert "nested deeper" in str(refusal(tmp_path, "[" * 200))
    assert refusal(tmp_path, "[" * 1_000_000).line == 1
    chain = ["a0: &a0 [x]", *(f"a{n}: &a{n} [*a{n - 1}]" for n in range(1, 100))]
    assert "nested deeper" in str(refusal(tmp_path, "\n".join(chain)))


def test_a_folder_gives_each_visible_file_once(tmp_path):
    (tmp_path / "deep").mkdir()
    path = saved(tmp_path / "deep", SKETCH, "a.yml")
    saved(tmp_path, b"\x00\x05", "._a.yaml")
    saved(tmp_path, "notes", "notes.txt")
    assert len(load_cases([tmp_path, path])) == 1
    path.unlink()
    with pytest.raises(InputError, match=r"no \.yaml case file"):
        load_cases([tmp_path])
    with pytest.raises(InputError, match="No such file"):
        load_cases([path])
