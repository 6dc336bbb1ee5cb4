"""How often `check --against` foresees what `compare` finds, on generated and on public nets."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

from benchmarks.tables import print_table
from benchmarks.timing import Settings, Target
from caffe_conformance.check.against.prediction import predict
from caffe_conformance.check.against.records import Runtime
from caffe_conformance.check.auto import choose_dialect
from caffe_conformance.cli.output import print_notice
from caffe_conformance.compare.comparison import compare
from caffe_conformance.compare.ports import open_port
from caffe_conformance.harness.library.case_nets import is_for_training
from caffe_conformance.harness.saved_runs import load_runtime
from caffe_conformance.inference.model import LoadedNet
from caffe_conformance.probes.fuzz.nets.generate import FORWARD
from caffe_conformance.spec.contract import ForwardRequest, Rejected, Unavailable, Unsupported
from caffe_conformance.spec.dialects import CAFFE_1_0
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.options import NetOptions

RUNTIMES = ("opencv", "mnn", "ncnn", "caffe2onnx")
_GENERATED = 300
# The traits and the cases were developed on lower seeds.
_FIRST_SEED = 8_100_000
_MAX_BYTES = 64 * 2**20  # of blobs and parameters, which bounds the time for one public net


def measure(settings: Settings) -> list[Target]:
    with tempfile.TemporaryDirectory() as folder:
        groups = {"generated": list(islice(_generated(Path(folder)), _GENERATED))}
        if settings.recordings:
            paths = sorted(settings.recordings.glob("public-nets/nets/*.prototxt"))
            groups["public"] = list(filter(None, map(_inference_model, paths)))
        rows: list[list[str]] = []
        targets = []
        for name in RUNTIMES:
            try:
                counts = {group: _outcomes(load_runtime(name), m) for group, m in groups.items()}
            except (Unavailable, InputError) as error:
                print_notice(f"left out `{name}`: {error}")
                continue
            rows += ([f"{name}, {group}", *_shares(each)] for group, each in counts.items())
            targets += _targets(name, sum(counts.values(), Counter()))
    print_table(["nets", "flagged, of those that go wrong", "flagged, of the others"], rows)
    return targets


def _generated(folder: Path) -> Iterator[LoadedNet]:
    for seed in count(_FIRST_SEED):
        path = folder / f"{seed}.prototxt"
        request = FORWARD.sample(CAFFE_1_0, seed).request
        assert isinstance(request, ForwardRequest)
        path.write_text(request.prototxt, encoding="utf-8")
        if model := _inference_model(path):
            yield model


def _inference_model(path: Path) -> LoadedNet | None:
    """Nets with layers for training are left out, because they are too easy to flag."""
    options = NetOptions(CAFFE_1_0)
    try:
        options = replace(options, dialect=choose_dialect("auto", path, None, options).dialect)
        model = LoadedNet.load(path, None, options)
    except (Rejected, Unsupported, InputError):
        return None
    net = model.net
    if (
        not net.ok
        or any(map(is_for_training, net.layers))
        or not any(e.bottoms for e in net.layers)
    ):
        return None
    size = (net.memory_bytes or 0) + 4 * (model.check.parameters or 0)
    return model if size <= _MAX_BYTES else None


def _outcomes(runtime: Runtime, models: Sequence[LoadedNet]) -> Counter[tuple[bool, bool]]:
    """Counts by whether `compare` finds a failure, and whether the prediction has one."""
    counts: Counter[tuple[bool, bool]] = Counter()
    with open_port(runtime.name) as port:
        for model in models:
            try:
                comparison = compare(model, port)
            except (Rejected, Unsupported):  # the reference cannot run the net
                continue
            goes_wrong = not comparison.agrees_where_tried
            flagged = predict(model.net, model.check.source, runtime).ok is False
            counts[goes_wrong, flagged] += 1
            if goes_wrong != flagged:
                mistake = "false alarm" if flagged else "missed"
                print_notice(f"{runtime.name}, {mistake}: {model.check.path.name}")
    return counts


def _flagged(counts: Counter[tuple[bool, bool]], *, goes_wrong: bool) -> tuple[int, int]:
    return counts[goes_wrong, True], counts[goes_wrong, True] + counts[goes_wrong, False]


def _shares(counts: Counter[tuple[bool, bool]]) -> list[str]:
    return ["{} of {}".format(*_flagged(counts, goes_wrong=each)) for each in (True, False)]


def _targets(name: str, counts: Counter[tuple[bool, bool]]) -> list[Target]:
    found, wrong = _flagged(counts, goes_wrong=True)
    alarms, right = _flagged(counts, goes_wrong=False)
    return [
        Target(
            f"{name}: flagged, of nets that go wrong", found / max(wrong, 1), 0.9, is_floor=True
        ),
        Target(f"{name}: flagged, of the other nets", alarms / max(right, 1), 0.1, is_floor=False),
    ]
