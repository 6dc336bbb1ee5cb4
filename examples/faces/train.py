"""Writes this folder's files: a tiny SSD detector of drawn faces, its weights, and a picture.

Run `python examples/faces/train.py`, with the `torch` and `opencv` extras. The faces are ovals with
two eyes and a mouth, among plain ovals and boxes. The net finds nothing else, photos included.
"""

from pathlib import Path

import cv2
import numpy as np
import torch
from make_pictures import SIDE, draw
from torch import nn
from torch.nn import functional

import caffe_conformance as cc

FOLDER = Path(__file__).parent
MEAN, SPREAD = 128, 64
STEPS, BATCH, PICTURES = 900, 16, 1200
VARIANCES = torch.tensor([0.1, 0.1, 0.2, 0.2])
# By layer, as in deploy.prototxt: channels in, channels out, stride.
BODY = {"conv1": (3, 8, 2), "conv2": (8, 16, 2), "conv3": (16, 24, 2), "conv4": (24, 24, 1)}


def targets(boxes: np.ndarray, priors: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """For each prior: whether a face is centred near it, and SSD's offsets to that face."""
    is_face, offsets = torch.zeros(len(priors), dtype=torch.long), torch.zeros(len(priors), 4)
    for box in torch.from_numpy(boxes):
        shifts = (box[:2] - priors[:, :2]) / priors[:, 2:]
        near = shifts.abs().amax(1) < 0.25
        is_face[near] = 1
        offsets[near] = (torch.cat([shifts, (box[2:] / priors[:, 2:]).log()], 1) / VARIANCES)[near]
    return is_face, offsets


def main() -> None:
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    layers = {name: nn.Conv2d(*sizes[:2], 3, sizes[2], 1) for name, sizes in BODY.items()}
    body = nn.Sequential(*(part for layer in layers.values() for part in (layer, nn.ReLU())))
    heads = {"loc": nn.Conv2d(24, 4, 3, 1, 1), "conf": nn.Conv2d(24, 2, 3, 1, 1)}
    blank = {"data": np.zeros((1, 3, SIDE, SIDE))}
    blobs = cc.forward(FOLDER / "deploy.prototxt", None, blank, "ssd", outputs=["priors"])
    low, high = torch.from_numpy(blobs["priors"][0, 0].reshape(-1, 4)).split(2, 1)
    priors = torch.cat([(low + high) / 2, high - low], 1)

    drawn = [draw(random, int(random.integers(3))) for _ in range(PICTURES)]
    pixels = torch.from_numpy(np.stack([picture for picture, _ in drawn])).permute(0, 3, 1, 2)
    classes, offsets = map(torch.stack, zip(*(targets(b, priors) for _, b in drawn), strict=True))
    optimiser = torch.optim.Adam(nn.ModuleList([body, *heads.values()]).parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, total_steps=STEPS)
    for _ in range(STEPS):
        batch = torch.randint(PICTURES, (BATCH,))
        features = body((pixels[batch].float() - MEAN) / SPREAD)
        loc, conf = (head(features).flatten(2) for head in heads.values())
        faces = classes[batch] == 1
        loss = 10 * functional.cross_entropy(conf, classes[batch])
        loss += functional.smooth_l1_loss(loc.transpose(1, 2)[faces], offsets[batch][faces])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()

    weights = {
        name: [layer.weight.detach().numpy(), layer.bias.detach().numpy()]
        for name, layer in (layers | heads).items()
    }
    weights["conv1"][0] = weights["conv1"][0] / SPREAD  # the net takes pixels less their mean
    (FOLDER / "faces.caffemodel").write_bytes(cc.to_caffemodel(weights))
    cv2.imwrite(str(FOLDER / "faces.png"), draw(random, 2)[0])


if __name__ == "__main__":
    main()
