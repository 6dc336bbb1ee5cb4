"""Checks mutated copies of our own files under caps on memory and time.

For a longer run than the test's: python -m tests.files.fuzzing SEED COUNT
"""

import random
import re
import resource
import sys
import tempfile
from collections import Counter
from pathlib import Path

from caffe_conformance.check import check_net
from caffe_conformance.check.render import FORMATS, render_checks
from caffe_conformance.spec.dialects import DIALECTS
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.options import NetOptions
from tests.files.support import conv, decoded, dense, encoded, input_layer, layer
from tests.files.test_solver import SOLVERS
from tests.files.test_text import TAKEN, net_with
from tests.files.test_upgrades import BATCH_NORM, TWO_INPUTS, V0, V1
from tests.files.test_weights import FILES, NET

MEMORY_CAP = 2 * 2**30
LENET = Path(__file__).parents[2] / "examples/lenet/lenet.prototxt"
SMALL = input_layer(1, 1, 3, 3) + conv("c", 2) + layer("n", "BatchNorm", bottom="c")
SMALL += dense("ip", 1, "n")
WORDS = b"""{ } [ ] < > : , " ' \\ # - 0 1 -1 4294967295 1e99 nan \0 \xff \xe2\x80\x9c \xef\xbb\xbf
layer layers input input_dim blobs param top bottom TRAIN""".split()


def trained(text):
    net = decoded(encoded(text))
    shapes = {"c": [(2, 1, 3, 3), (2,)], "n": [(2,), (2,), (1,)], "ip": [(1, 2), (1,)]}
    for one in net.layer:
        for shape in shapes.get(one.name, ()):
            blob = one.blobs.add(data=[1.0] * (18 if len(shape) == 4 else max(shape)))
            blob.shape.dim.extend(shape)
    return net.SerializeToString()


def mutated_text(text, chance):
    pieces = re.findall(rb'"[^"]*"|[\w.]+|\s+|.', text.encode())
    for _ in range(chance.randint(1, 3)):
        at, other = chance.randrange(len(pieces)), chance.randrange(len(pieces))
        alike = [piece for piece in pieces if piece[:1].isdigit() == pieces[at][:1].isdigit()]
        choices = [[chance.choice(WORDS)], [chance.choice(alike)], pieces[other : other + 9], [b""]]
        pieces[at : at + chance.choice([0, 1, 1, 1, 6])] = chance.choice(choices)
    return b"".join(pieces)


def mutated_bytes(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(data))
        new = chance.choice([chance.randbytes(1), bytes([chance.randrange(9)]), b"", b"\xff" * 9])
        data[at : at + chance.choice([1, 1, 1, 0, 999])] = new
    return data


def one_round(chance, folder):
    net, model = folder / "net.prototxt", folder / "net.caffemodel"
    texts = [LENET.read_text(), V0, V1, BATCH_NORM + TWO_INPUTS, net_with(chance.choice([*TAKEN]))]
    pairs = [(SMALL, trained(SMALL)), (NET, chance.choice([*FILES.values()])[0]), (V0, encoded(V0))]
    text, data = chance.choice(pairs)
    kind = chance.choice(["prototxt", "solver", "misfit", "weights", "alone"])
    seed = {"prototxt": chance.choice(texts), "solver": chance.choice([*SOLVERS]), "misfit": text}
    net.write_bytes(mutated_text(seed[kind], chance) if kind in seed else text.encode())
    model.write_bytes(data if kind in seed else mutated_bytes(data, chance))
    options = NetOptions(chance.choice([*DIALECTS.values()]))
    try:
        weights = model if kind in ("misfit", "weights") else None
        check = check_net(model if kind == "alone" else net, options, weights)
    except InputError:
        return "no verdict"
    has_error = any(found.code.severity == "error" for found in check.findings)
    assert has_error == (check.ok is False)
    render_checks([[check]], chance.choice(FORMATS), notes=True).encode()
    return str(check.ok)


def main(seed, count):
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (30 + count // 10,) * 2)
    outcomes = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for index in range(count):
            try:
                outcomes[one_round(random.Random(f"{seed}/{index}"), Path(folder))] += 1
            except Exception as error:
                error.add_note(f"seed {seed}, round {index}")
                raise
    print(dict(outcomes))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
