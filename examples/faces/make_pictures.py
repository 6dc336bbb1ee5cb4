"""Draws a test set for the detector of faces: pictures, each with a Pascal VOC XML file.

Run `python examples/faces/make_pictures.py [FOLDER [COUNT [SEED]]]`, with the `opencv` extra. By
default it writes 300 pictures to `faces/test`.
"""

import sys
from pathlib import Path

import cv2
import numpy as np

SIDE = 96
NOISE = 60  # The net saw none in training. Without it, every face is found.
ANNOTATION = """<annotation>
  <filename>{name}</filename>
  <size><width>{side}</width><height>{side}</height><depth>3</depth></size>
{objects}</annotation>
"""
OBJECT = """  <object>
    <name>face</name>
    <difficult>0</difficult>
    <bndbox><xmin>{}</xmin><ymin>{}</ymin><xmax>{}</xmax><ymax>{}</ymax></bndbox>
  </object>
"""


def draw(random: np.random.Generator, faces: int) -> tuple[np.ndarray, np.ndarray]:
    """A picture, and each face's centre and size as shares of the picture."""

    def colour(low: int, high: int) -> list[int]:
        return random.integers(low, high, 3).tolist()

    picture = np.full((SIDE, SIDE, 3), colour(30, 200), np.uint8)
    for _ in range(2):
        cv2.rectangle(picture, *random.integers(0, SIDE, (2, 2)).tolist(), colour(0, 256), -1)
        place, radii = random.integers(0, SIDE, 2).tolist(), random.integers(6, 16, 2).tolist()
        cv2.ellipse(picture, place, radii, 0, 0, 360, colour(0, 256), -1, cv2.LINE_AA)
    boxes = []
    for half in random.permutation(2)[:faces].tolist():
        radius = int(random.integers(11, 17))
        x = int(random.integers(radius, SIDE // 2 - radius)) + half * SIDE // 2
        y = int(random.integers(radius, SIDE - radius))
        wide, dark = radius * 5 // 6, colour(0, 50)
        cv2.ellipse(picture, (x, y), (wide, radius), 0, 0, 360, colour(150, 256), -1, cv2.LINE_AA)
        for eye in (x - radius // 3, x + radius // 3):
            cv2.circle(picture, (eye, y - radius // 4), radius // 6, dark, -1, cv2.LINE_AA)
        mouth = (radius * 2 // 5, radius // 4)
        cv2.ellipse(picture, (x, y + radius // 3), mouth, 0, 0, 180, dark, 1, cv2.LINE_AA)
        boxes.append((x, y, 2 * wide, 2 * radius))
    return picture, np.array(boxes, np.float32).reshape(-1, 4) / SIDE


def main(folder="faces/test", count=300, seed=1) -> None:
    random = np.random.default_rng(int(seed))
    Path(folder).mkdir(parents=True, exist_ok=True)
    for number in range(int(count)):
        picture, faces = draw(random, int(random.integers(3)))
        centres, sizes = faces[:, :2], faces[:, 2:]
        corners = np.rint(SIDE * np.hstack([centres - sizes / 2, centres + sizes / 2])).astype(int)
        objects = "".join(OBJECT.format(*box) for box in corners)
        path = Path(folder, f"{number:04}.png")
        noisy = picture + random.normal(0, NOISE, picture.shape)
        cv2.imwrite(str(path), noisy.clip(0, 255).astype(np.uint8))
        text = ANNOTATION.format(name=path.name, side=SIDE, objects=objects)
        path.with_suffix(".xml").write_text(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
