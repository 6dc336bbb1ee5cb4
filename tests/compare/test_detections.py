"""A detector's rows are compared as a set."""

import numpy as np
import pytest

from caffe_conformance.compare.exercise import Unexercised, Weakness
from caffe_conformance.spec.dialects import dialect_named
from tests.compare.ports import against, cause_of, edited_blobs, layer, seeded, source

PRIORS = 6
SETTINGS = """detection_output_param {
  num_classes: 2 confidence_threshold: 0.25 keep_top_k: 50 nms_param { nms_threshold: 0.5 }
}"""
NET = (
    source("offsets", f"1, {4 * PRIORS}")
    + source("scores", f"1, {2 * PRIORS}")
    + source("priors", f"1, 2, {4 * PRIORS}")
    + layer("found", "DetectionOutput", "offsets scores priors", None, SETTINGS)
)


def detector(folder, scores):
    """Boxes that do not overlap, with these scores."""
    left = np.arange(PRIORS) / PRIORS
    boxes = np.column_stack([left, left * 0 + 0.2, left + 0.1, left * 0 + 0.6])
    inputs = {
        "offsets": np.linspace(-0.1, 0.1, 4 * PRIORS)[None],
        "scores": np.column_stack([1 - np.array(scores), scores]).reshape(1, -1),
        "priors": np.stack([boxes.ravel(), np.full(4 * PRIORS, 0.1)])[None],
    }
    return seeded(folder, NET, inputs=inputs, dialect=dialect_named("ssd"))


def changed(rows, row, column, value):
    rows = rows.copy()
    rows[row, column] = value
    return rows


@pytest.mark.parametrize(
    ("change", "ok"),
    [
        pytest.param(lambda rows: rows, True, id="same"),
        pytest.param(lambda rows: rows[::-1], True, id="another-order"),
        pytest.param(lambda rows: np.pad(rows, ((0, 45), (0, 0))), True, id="padded-with-zeros"),
        pytest.param(lambda rows: rows[:-1], True, id="lost-at-the-threshold"),
        pytest.param(lambda rows: rows[1:], False, id="lost"),
        pytest.param(lambda rows: rows[[0, 0, 1, 2, 3, 4]], False, id="repeated"),
        pytest.param(lambda rows: rows * 0, False, id="none"),
        pytest.param(lambda rows: rows[:, 1:], False, id="six-columns"),
        pytest.param(lambda rows: changed(rows, 1, 0, 1), False, id="image"),
        pytest.param(lambda rows: changed(rows, 1, 1, 0), False, id="label"),
        pytest.param(lambda rows: changed(rows, 1, 2, 0.81), False, id="score"),
        pytest.param(lambda rows: changed(rows, 1, 6, 0.61), False, id="corner"),
        pytest.param(lambda rows: changed(rows, 1, 4, np.nan), False, id="not-a-number"),
    ],
)
def test_which_rows_agree(tmp_path, change, ok):
    experiment = detector(tmp_path, [0.9, 0.8, 0.5, 0.5000001, 0.2500001, 0.1])
    rows = edited_blobs(experiment.request)["found"][0, 0]
    assert len(rows) == 5
    assert against(experiment, {"found": change(rows)[None, None]}).agrees_where_tried is ok


@pytest.mark.parametrize(("score", "ok"), [(0.2499999, True), (0.24, False)])
def test_a_further_row_is_rounding_only_at_the_threshold(tmp_path, score, ok):
    experiment = detector(tmp_path, [0.9, 0.8, 0.5, 0.4, score, 0.1])
    lower = edited_blobs(experiment.request, {"threshold: 0.25": "threshold: 0.2"})
    assert against(experiment, {"found": lower["found"]}).agrees_where_tried is ok


def test_finding_nothing_proves_nothing(tmp_path):
    comparison = against(detector(tmp_path, [0.1] * PRIORS), {"found": np.zeros((1, 1, 50, 7))})
    assert comparison.unexercised == {"found": Unexercised("found", Weakness.NO_DETECTION)}


def test_a_wrong_suppression_threshold_is_named(tmp_path):
    experiment = detector(tmp_path, [0.9, 0.8, 0.7, 0.6, 0.5, 0.4])
    inputs = {name: values.copy() for name, values in experiment.request.inputs.items()}
    inputs["offsets"][:] = 0
    inputs["priors"][0, 0, 4:8] = [0.035, 0.2, 0.135, 0.6]  # overlaps the first box by 0.48
    inputs["priors"][0, 0, 8:12] = [-0.04, 0.2, 0.06, 0.6]  # and this one by 0.43
    experiment = seeded(tmp_path, NET, inputs=inputs, dialect=dialect_named("ssd"))
    blobs = edited_blobs(experiment.request, {"nms_threshold: 0.5": "nms_threshold: 0.45"})
    assert (
        cause_of(against(experiment, blobs)) == "the port's values match if nms_threshold is 0.45"
    )
