"""Naming a dialect with extensions, and reading forks' caffemodels."""

from types import SimpleNamespace

import numpy as np
import pytest

import caffe_conformance as cc
from caffe_conformance.harness.runner import judged_dialects
from caffe_conformance.net.layers.registry import extension_types, registry_for
from caffe_conformance.spec.dialects import CAFFE_1_0, DIALECTS, covers, dialect_named
from caffe_conformance.spec.extensions import EXTENSIONS, NAMED_BY_NETS
from tests.dialects.support import IMAGE, NEAREST, checked, found, saved
from tests.files.support import record
from tests.shapes.writing import layer, pool


def test_the_order_of_extensions_does_not_matter():
    dialect = dialect_named("caffe-1.0+pspnet+deeplab+pspnet")
    assert dialect == dialect_named("caffe-1.0+deeplab+pspnet")
    assert (dialect.name, dialect.base) == ("caffe-1.0+deeplab+pspnet", CAFFE_1_0)
    assert registry_for(dialect).keys() - registry_for(CAFFE_1_0).keys() == {"BN", "Interp"}


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("caffe-1.0+fastrcnn", "did you mean `fast-rcnn`"),
        ("caffe-1.0+", "unknown extension"),
        ("yolo", "as in `caffe-1.0+yolo`"),
        ("caffe-1.0+ssd", "is a dialect, not an extension"),
        ("cafe-1.0+yolo", "did you mean `caffe-1.0`"),
        ("ssd+yolo+segnet", "each has its own `Upsample` layer"),
        ("caffe-1.0+pspnet+segnet", "each has its own `BN` layer"),
        ("auto", "needs a net"),
        ("caffe-1.0+mine.py", "unknown extension `mine.py`"),
    ],
)
def test_a_wrong_name_is_explained(name, phrase):
    with pytest.raises(cc.InputError) as raised:
        dialect_named(name)
    assert phrase in f"{raised.value} {raised.value.hint}"


def test_rivals_are_exactly_the_extensions_that_share_a_type():
    for one in NAMED_BY_NETS:
        for other in filter(one.__ne__, NAMED_BY_NETS):
            shared = extension_types(one).keys() & extension_types(other).keys()
            assert one.types_contested_with(other) == sorted(shared)


def test_claims_of_a_base_and_of_an_extension_combine():
    info = SimpleNamespace(dialects=("ssd", "caffe-1.0+yolo"))
    among = ["ssd+yolo", "ssd+deeplab", "caffe-master+yolo"]
    assert judged_dialects(info, among=among) == ["ssd+yolo"]


def test_a_claim_covers_its_own_base_with_fewer_extensions():
    assert covers("caffe-1.0+deeplab+yolo", "caffe-1.0+yolo")
    assert not covers("caffe-1.0+deeplab", "caffe-1.0+yolo")
    assert not covers("ssd+yolo", "caffe-1.0+yolo")


@pytest.mark.parametrize("base", DIALECTS)
def test_every_extension_fits_every_base(tmp_path, base):
    for name in EXTENSIONS:
        assert checked(tmp_path, IMAGE, dialect=f"{base}+{name}")["ok"]
    # Master's `round_mode` has the number that the patch gives to `ceil_mode`.
    floor = IMAGE + pool("x > y", "kernel_size: 3 stride: 2 ceil_mode: false")
    table = checked(tmp_path, floor, dialect=f"{base}+ceil-mode")["layers"]
    assert table[-1]["top_shapes"] == [[1, 4, 2, 2]]


def test_accuracy_takes_a_dialect_with_extensions():
    assert cc.accuracy([[1.0, 1.0]], [1], dialect="caffe-master+yolo").accuracy == 0


SCALED = IMAGE + layer("Scale", "x > s")
BLOB = record(7, record(1, b"\x04")) + record(5, np.full(4, 2, "<f4").tobytes())
NOT_A_MESSAGE = b"\xff\xff"
CLASHING = {
    "layer": record(100, record(1, b"s") + record(7, BLOB) + record(143, NOT_A_MESSAGE)),
    "layers": record(
        2, record(4, b"s") + record(6, BLOB) + b"\x28\x63" + record(41, NOT_A_MESSAGE)
    ),
}


@pytest.mark.parametrize("weights", CLASHING.values(), ids=CLASHING)
def test_only_names_and_blobs_are_taken_from_a_forks_caffemodel(tmp_path, weights):
    net, model = saved(tmp_path, SCALED + NEAREST, weights)
    blobs = cc.forward(net, model, {"x": np.ones((1, 4, 6, 6))}, dialect="caffe-1.0+yolo")
    assert (blobs["s"] == 2).all()


@pytest.mark.parametrize("weights", CLASHING.values(), ids=CLASHING)
def test_a_stock_net_can_have_a_forks_caffemodel(tmp_path, weights):
    (error,) = found(checked(tmp_path, SCALED, weights))
    assert "`--dialect caffe-1.0+fork-weights`" in error
    document = checked(tmp_path, SCALED, weights, "auto")
    assert (document["dialect"], document["ok"]) == ("caffe-1.0+fork-weights", True)


@pytest.mark.parametrize(("number", "dtype"), [(0, "<f8"), (1, "<f4"), (2, "<f2")])
def test_nvcaffes_raw_data_is_read_under_its_extension(tmp_path, number, dtype):
    values = record(12, np.arange(4, dtype=dtype).tobytes())
    blob = record(7, record(1, b"\x04")) + bytes([10 << 3, number]) + values
    net, model = saved(tmp_path, SCALED, record(100, record(1, b"s") + record(7, blob)))
    blobs = cc.forward(net, model, {"x": np.ones((1, 4, 6, 6))}, dialect="caffe-1.0+nvcaffe-bn")
    assert blobs["s"][0, :, 0, 0].tolist() == [0, 1, 2, 3]
    assert not cc.check_net(net, weights=model).ok
    for path, weights in ((net, model), (model, None)):
        document = cc.check_net(path, dialect="auto", weights=weights).to_dict()
        assert (document["dialect"], document["ok"] is False) == ("caffe-1.0+nvcaffe-bn", False)
