"""What the forks' sources say where the recordings are silent."""

import numpy as np
import pytest

from caffe_conformance.net.requests import layer_table
from caffe_conformance.spec.contract import Rejected, Unsupported
from tests.forward.nets import layer, request_for, run

DETECTIONS = np.array([[[[0, 1, 0.5, 0, 0, 0, 0]]]])
OBJECTS = np.array([[[[0, 1, 0, 0.9, 0.9, 0.9, 0.9, 0]]]])


def evaluated(settings, found=DETECTIONS, truth=OBJECTS):
    block = f"detection_evaluate_param {{ num_classes: 2 {settings} }}"
    text = layer("DetectionEvaluate", "found truth", settings=block)
    return run(text, {"found": found, "truth": truth}, dialect="ssd")["y"][0, 0, 1:, 3:].tolist()


@pytest.fixture
def sizes(tmp_path):
    (tmp_path / "sizes.txt").write_text("wide 100 200\n")
    return f'name_size_file: "{tmp_path / "sizes.txt"}"'


def test_in_pixels_two_distant_points_share_a_pixel(sizes):
    assert (evaluated(""), evaluated(sizes)) == ([[0, 1]], [[1, 0]])


def test_the_padding_of_a_resized_image_is_not_part_of_a_box(sizes):
    """The image fills the middle half of the frame, which is all that the object covers."""
    found = np.array([[[[0, 1, 0.5, 0, 0, 1, 1]]]])
    truth = np.array([[[[0, 1, 0, 0, 0.25, 1, 0.75, 0]]]])
    strict = f"{sizes} overlap_threshold: 0.9"
    padded = "resize_param { resize_mode: FIT_LARGE_SIZE_AND_PAD height: 50 width: 50 }"
    assert evaluated(strict, found, truth) == [[0, 1]]
    assert evaluated(f"{strict} {padded}", found, truth) == [[1, 0]]


def test_a_missing_name_size_file_is_refused(tmp_path):
    with pytest.raises(Rejected, match="name_size_file"):
        evaluated(f'name_size_file: "{tmp_path / "absent"}"')


def test_an_image_size_that_wraps_below_zero_is_refused():
    text = layer("PriorBox", settings="prior_box_param { min_size: 1 img_size: 3000000000 }")
    with pytest.raises(Rejected, match="img_size"):
        layer_table(request_for(text, {"x": np.zeros((1, 1, 1, 1))}, dialect="ssd"))


ROI = "roi_pooling_param { pooled_h: 1 pooled_w: 1 }"
PSROI = "psroi_pooling_param { spatial_scale: 1 output_dim: 1 group_size: 1 }"


@pytest.mark.parametrize(
    ("extension", "kind", "settings", "second", "message"),
    [
        ("fast-rcnn", "ROIPooling", ROI, [[0, 0, 0, 1]], "past the end"),
        ("fast-rcnn", "ROIPooling", ROI, [[0, 0, 0, np.nan, 1]], "not a number"),
        ("rfcn", "PSROIPooling", PSROI, [[1, 0, 0, 1, 1]], "outside the batch"),
        ("segnet", "Upsample", "", [[[[-1]]]], "negative index"),
    ],
)
def test_reads_and_writes_outside_a_blob_have_no_answer(extension, kind, settings, second, message):
    inputs = {"x": np.ones((1, 1, 1, 1)), "z": np.array(second)}
    with pytest.raises(Unsupported, match=message):
        run(layer(kind, "x z", settings=settings), inputs, dialect=f"caffe-1.0+{extension}")
