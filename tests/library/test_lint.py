import json

import pytest

from caffe_conformance.harness.library import lint as linting
from caffe_conformance.harness.library.lint import lint
from tests.library.files import ACCURACY, HIT, saved, text_of

COPY = "  - {id: c, why: A reason., clauses: ACC-TIES, scores: [[1, 2]], labels: [1], %s}\n"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (text_of(ACCURACY + HIT) + COPY % HIT.strip(), "same input and expectations as `a/b`"),
        (text_of("scores: [[1, 2]]\nlabels: [5]\n" + HIT + "dialects: ssd"), "be `unspecified`"),
        (text_of(ACCURACY + HIT + "axis: 2"), "Caffe refuses it"),
        (text_of(ACCURACY + "per_class: true\nexpect: {accuracy: 1, per_class: [1]}"), "2 classes"),
        (text_of(ACCURACY + "expect: {accuracy: 1, hits: 2, count: 1}"), "more hits"),
        (text_of("scores: {shape: [1, 5000000], fill: 0}\nlabels: 0\n" + HIT), "tag `slow`"),
    ],
)
def test_warnings(tmp_path, text, says):
    (warning,) = lint([saved(tmp_path, text)]).warnings
    assert says in str(warning)


def test_the_library_is_held_to_its_conventions(tmp_path, monkeypatch):
    each = "expect: {caffe-1.0: {accuracy: 0}, caffe-master: {accuracy: 0}}"
    path = saved(tmp_path, text_of(ACCURACY + HIT).replace("ACC-TIES", "NET-POOL") + COPY % each)
    assert lint([path]).warnings == ()
    monkeypatch.setattr(linting, "BUNDLED", tmp_path)
    said = " ".join(map(str, lint([path]).warnings))
    for fault in (
        "is not named",
        "own suite",
        "not been confirmed",
        "write it once",
        "same reason",
    ):
        assert fault in said


def test_one_run_reports_every_broken_case(tmp_path, cli):
    path = saved(tmp_path, text_of(ACCURACY + "topk: 1\n") + COPY % "axis: x")
    done = cli("cases", "lint", path)
    assert done.returncode == 2
    assert f"{path}:9: unknown key `topk`" in done.stderr
    assert f"{path}:10: `axis` needs a whole number" in done.stderr


def test_a_warning_gives_status_1(tmp_path, cli):
    done = cli("cases", "lint", saved(tmp_path, text_of(ACCURACY + HIT + "axis: 2")))
    assert (done.returncode, done.stdout.splitlines()[-1]) == (1, "1 case, 1 warning")


def test_listing(tmp_path, cli):
    text = text_of(ACCURACY + "expect: {ssd: {rejected: x}}").replace("A reason.", '"\\e[2J"')
    path = saved(tmp_path, text)
    assert cli("cases", "list", path).stdout == "a/b  \\x1b[2J\n1 case\n"
    (case,) = json.loads(cli("cases", "list", path, "--format", "json").stdout)["cases"]
    assert case["expect"] == {"ssd": {"kind": "rejected", "source": "derived"}}
    assert cli("cases", "list", path, "--dialect", "caffe-1.0").returncode == 2
