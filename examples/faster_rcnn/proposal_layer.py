"""The proposal layer of Faster R-CNN (Ren, He, Girshick and Sun, 2015), as a pycaffe layer.

It turns a region proposal network's scores and box offsets into regions for ROIPooling.

Bottoms: scores, 1 x 2A x H x W, with the A background channels first; offsets, 1 x 4A x H x W;
and the image's height, width and scale. Tops: the regions, one row of 0, x1, y1, x2, y2 for
each, and optionally their scores. `param_str` is YAML, and may set any key of DEFAULTS.
"""

import caffe
import numpy as np
import yaml

DEFAULTS = {
    "feat_stride": 16,
    "scales": [8, 16, 32],
    "ratios": [0.5, 1, 2],
    "min_size": 16,
    "pre_nms_top_n": 6000,
    "nms_thresh": 0.7,
    "post_nms_top_n": 300,
}
BASE_SIDE = 16


class ProposalLayer(caffe.Layer):
    def setup(self, bottom, top):
        # The published nets for COCO tag their lists as tuples.
        given = yaml.safe_load(self.param_str.replace("!!python/tuple", "")) or {}
        if set(given) - set(DEFAULTS):
            raise ValueError(f"`param_str` takes only {', '.join(DEFAULTS)}")
        self.settings = {**DEFAULTS, **given}
        self.sizes = anchor_sizes(self.settings["ratios"], self.settings["scales"])
        anchors = len(self.sizes)
        if (bottom[0].channels, bottom[1].channels) != (2 * anchors, 4 * anchors):
            raise ValueError(f"each of {anchors} anchors needs 2 score and 4 offset channels")
        top[0].reshape(1, 5)
        if len(top) > 1:
            top[1].reshape(1, 1, 1, 1)

    def reshape(self, bottom, top):
        """The number of regions depends on the data, so `forward` reshapes the tops."""

    def forward(self, bottom, top):
        if bottom[0].num != 1:
            raise ValueError("the layer takes one image at a time")
        settings = self.settings
        height, width, scale = bottom[2].data.reshape(-1)[:3]
        # Both go by row, then column, then anchor.
        scores = bottom[0].data[0, len(self.sizes) :].transpose(1, 2, 0).reshape(-1)
        offsets = bottom[1].data[0].transpose(1, 2, 0)
        boxes = decode(offsets, self.sizes, settings["feat_stride"])
        boxes = np.clip(boxes, 0, np.tile([width - 1, height - 1], 2))

        is_large = (sides(boxes) >= settings["min_size"] * scale).all(axis=1)
        boxes, scores = boxes[is_large], scores[is_large]
        best = np.argsort(-scores, kind="mergesort")[: settings["pre_nms_top_n"]]
        kept = best[suppress(boxes[best], settings["nms_thresh"], settings["post_nms_top_n"])]

        top[0].reshape(len(kept), 5)
        top[0].data[:, 0] = 0
        top[0].data[:, 1:] = boxes[kept]
        if len(top) > 1:
            top[1].reshape(len(kept), 1)
            top[1].data[:, 0] = scores[kept]


def anchor_sizes(ratios, scales):
    """The width and height of each anchor. A ratio is height over width."""
    widths = np.round(BASE_SIDE / np.sqrt(ratios))
    shapes = np.stack([widths, np.round(widths * ratios)], axis=1)
    return np.array([shape * scale for shape in shapes for scale in scales])


def decode(offsets, sizes, stride):
    """Boxes as x1, y1, x2, y2, from offsets of shape H x W x 4A."""
    rows, columns = offsets.shape[:2]
    offsets = offsets.reshape(rows, columns, len(sizes), 4)
    cells = np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=-1)
    centres = cells[:, :, None] * stride + BASE_SIDE / 2 + offsets[..., :2] * sizes
    halves = np.exp(offsets[..., 2:]) * sizes / 2
    corners = np.concatenate([centres - halves, centres + halves], axis=-1)
    return corners.reshape(-1, 4).astype(np.float32)


def sides(boxes):
    """Widths and heights. Both corners lie inside a box."""
    return boxes[:, 2:] - boxes[:, :2] + 1


def suppress(boxes, threshold, most):
    """Non-maximum suppression of boxes that are sorted by falling score."""
    areas = sides(boxes).prod(axis=1)
    waiting, kept = np.arange(len(boxes)), []
    while len(waiting) and len(kept) < most:
        first, waiting = waiting[0], waiting[1:]
        kept.append(first)
        near = np.maximum(boxes[first, :2], boxes[waiting, :2])
        far = np.minimum(boxes[first, 2:], boxes[waiting, 2:])
        shared = np.maximum(far - near + 1, 0).prod(axis=1)
        waiting = waiting[shared / (areas[first] + areas[waiting] - shared) < threshold]
    return np.array(kept, dtype=int)
