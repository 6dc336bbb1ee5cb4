"""Draws 1,000 digits into the LMDB digits/test, which lenet.prototxt reads in the TEST phase.

Each digit is a few pen strokes, slanted and bent at random. The first three are also saved as
pictures in digits/pictures. Every run writes the same files. It needs NumPy and lmdb.
"""

from pathlib import Path

import lmdb
import numpy as np

COUNT, SIDE = 1000, 28
# For each digit, the points that the pen passes through, as pairs of x and y from 0 to 9.
STROKES = [
    "40 21 14 17 39 59 77 84 71 50 40",
    "50 44 49",
    "12 30 60 72 65 19 89",
    "11 40 71 63 44 75 77 59 18",
    "20 15 85 65 60 69",
    "80 20 24 54 76 68 49 18",
    "60 32 26 39 69 77 65 45 26",
    "10 80 55 39",
    "44 22 40 60 72 44 27 39 59 77 44",
    "72 50 30 22 34 54 72 66 59",
]


def drawn(digit: int, chance: np.random.RandomState) -> np.ndarray:
    points = np.array([[int(x), int(y)] for x, y in STROKES[digit].split()]) - 4.5
    points += chance.normal(0, 0.45, points.shape)
    points = points @ (np.diag([1.6, 2.0]) + chance.normal(0, 0.2, (2, 2))) + (SIDE - 1) / 2
    pixels = np.stack(np.meshgrid(range(SIDE), range(SIDE)), axis=-1)[:, :, None] - points[:-1]
    steps = np.diff(points, axis=0)
    along = ((pixels * steps).sum(axis=-1) / (steps**2).sum(axis=-1)).clip(0, 1)
    distance = np.linalg.norm(pixels - along[..., None] * steps, axis=-1).min(axis=-1)
    return (255 * (chance.uniform(1.3, 2.1) - distance).clip(0, 1)).astype(np.uint8)


def datum(image: np.ndarray, label: int) -> bytes:
    """Caffe's Datum in protobuf's encoding: channels, height, width, 784 bytes and the label."""
    return bytes([8, 1, 16, SIDE, 24, SIDE, 34, 0x90, 0x06]) + image.tobytes() + bytes([40, label])


def main() -> None:
    chance, pictures = np.random.RandomState(0), Path("digits/pictures")
    pictures.mkdir(parents=True, exist_ok=True)
    with lmdb.open("digits/test") as database, database.begin(write=True) as transaction:
        for index in range(COUNT):
            label = index * 7 % 10
            image = drawn(label, chance)
            transaction.put(b"%08d" % index, datum(image, label))
            if index < 3:
                header = b"P5 %d %d 255\n" % (SIDE, SIDE)
                (pictures / f"{index}.pgm").write_bytes(header + image.tobytes())


if __name__ == "__main__":
    main()
