"""The PriorBox of FaceBoxes (Zhang and others, 2017), which has SSD's fields and more priors.

Small squares are repeated on a grid around each position. Every square is a pixel smaller than
SSD's. Only the settings that the published model uses are computed.
"""

import numpy as np

import caffe_conformance as cc

# By `min_size`: the shifts in pixels, along each axis, at which a square is repeated.
SHIFTS = {32: (-16, -8, 0, 8), 64: (-16, 0)}


class PriorBox(cc.Layer):
    def squares(self):
        """A row of x shift, y shift and side for each prior at one position."""
        grids = [(side, SHIFTS.get(side, (0,))) for side in map(int, self.settings.min_size)]
        return np.array([(x, y, side) for side, grid in grids for y in grid for x in grid])

    def shapes(self, bottoms):
        settings = self.settings
        if settings.max_size or set(settings.aspect_ratio) - {1}:
            raise ValueError("only squares of `min_size` are computed")
        if any((settings.img_size, settings.img_h, settings.step_h)):
            raise ValueError("`img_size`, `img_h` and `step_h` are not computed")
        return [(1, 2, bottoms[0][2] * bottoms[0][3] * len(self.squares()) * 4)]

    def forward(self, bottoms, params):
        settings, squares = self.settings, self.squares()
        cells, image = (np.array(bottom.shape[:1:-1]) for bottom in bottoms)  # width, height
        positions = np.stack(np.meshgrid(*map(np.arange, cells)), axis=-1).reshape(-1, 1, 2)
        centres = (positions + settings.offset) * (settings.step or image / cells) + squares[:, :2]
        halves = (squares[:, 2:] - 1) / 2
        boxes = np.concatenate([(centres - halves) / image, (centres + halves) / image], axis=-1)
        boxes = boxes.clip(0, 1) if settings.clip else boxes
        variances = np.resize(list(settings.variance) or [0.1], boxes.size)
        return [np.stack([boxes.ravel(), variances])[None]]
