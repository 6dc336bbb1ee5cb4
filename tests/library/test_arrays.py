import numpy as np
import pytest

from caffe_conformance.harness.library.arrays import read_array
from caffe_conformance.harness.library.yaml_reader import parse_yaml
from caffe_conformance.spec.errors import InputError
from tests.library.files import refusal, text_of


@pytest.fixture
def recipe(tmp_path):
    return lambda text: read_array(parse_yaml(f"x: {text}", tmp_path / "a.yaml").entries()["x"])


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("3", 3),
        ("[[], []]", np.empty((2, 0))),
        ("{shape: [0, 3], values: []}", np.empty((0, 3))),
        ("{shape: [2, 2], values: [1, 2, 3, 4]}", [[1, 2], [3, 4]]),
        ("{shape: [], fill: nan}", np.nan),
        ("{shape: [5], cycle: [1, 2], each: 2}", [1, 1, 2, 2, 1]),
        ("{shape: [3], ramp: [1, -1/2]}", [1, 0.5, 0]),
        ("{shape: [2, 3], fill: 0, diagonal: 1, set: {0 0: 7, '1, 2': 8}}", [[7, 0, 0], [0, 1, 8]]),
        ("{shape: [300000], ramp: [0, 1]}", np.arange(300000)),
    ],
)
def test_recipes(recipe, text, wanted):
    np.testing.assert_array_equal(recipe(text).build(), np.array(wanted, np.float32), strict=True)


def test_random_recipes_are_splitmix64(recipe):
    first_outputs_for_seed_0 = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    shares = np.array(first_outputs_for_seed_0) / 2**64
    uniform = recipe("{shape: [3], uniform: [0, 1], seed: 0}").build()
    np.testing.assert_array_equal(uniform, shares.astype(np.float32))
    assert recipe("{shape: [3], integers: [1, 10], seed: 0}").build().tolist() == [9, 5, 1]
    assert set(recipe("{shape: [99], integers: [-1, 1], seed: 5}").build()) == {-1, 0, 1}


def test_a_file_of_any_real_type_and_order(recipe, tmp_path):
    np.save(tmp_path / "a.npy", np.asfortranarray([[1, 2], [3, 4]], ">i2"))
    found = recipe("{file: a.npy}")
    assert found.fingerprint == recipe("[[1, 2], [3, 4]]").fingerprint
    assert found.build().flags.c_contiguous


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("[[1, 2], [3]]", "has 1 item; the first has 2"),
        ("[1, [2]]", "needs a number"),
        ("[1e39]", "fits float32"),
        ("{shape: [3], values: [1]}", "needs 3 values, not 1"),
        ("{shape: [1]}", "exactly one of"),
        ("{shape: [1], fill: 0, ramp: [0, 1]}", "exactly one of"),
        ("{fill: 0}", "`shape` is missing"),
        ("{shape: [1], uniform: [0, 1]}", "`seed` is missing"),
        ("{shape: [1], uniform: [0, inf], seed: 1}", "finite bounds"),
        ("{shape: [9], ramp: [0, 1e38]}", "stay finite"),
        ("{shape: [1], cycle: []}", "at least one value"),
        ("{shape: [2], fill: 0, set: {2: 1}}", "not an index"),
        ("{shape: [2], fill: 0, set: {1: 1, 01: 2}}", "set twice"),
        ("{shape: [2], fill: 0, diagonal: 1}", "two axes or more"),
        ("{shape: [100000, 100000], fill: 0}", "more than the limit"),
        ("{shape: [0, 2000000000, 2000000000, 2000000000], fill: 0}", "more than the limit"),
        ("{file: ../a.npy}", "own folder or below"),
        ("{file: picled.npy}", "did you mean `pickled.npy`"),
        ("{file: pickled.npy}", "never loaded"),
        ("{file: short.npy}", "cut short"),
        ("{file: words.npy}", "not real numbers"),
        ("{file: wide.npy}", "too large for float32"),
    ],
)
def test_bad_arrays(recipe, tmp_path, text, says):
    np.save(tmp_path / "pickled.npy", np.array([{}]))
    np.save(tmp_path / "words.npy", np.array(["a"]))
    np.save(tmp_path / "wide.npy", np.array([1e300]))
    (tmp_path / "short.npy").write_bytes((tmp_path / "wide.npy").read_bytes()[:-4])
    with pytest.raises(InputError, match=says):
        recipe(text)


def test_arrays_share_a_limit(tmp_path):
    large = "{shape: [100000000], fill: 0}"
    inputs = f"scores: {large}\nlabels: {large}\nexpect: {{accuracy: 1}}"
    assert "in all" in str(refusal(tmp_path, text_of(inputs)))
    expected = f"prototxt: x\nexpect: {{blobs: {{y: {large}}}}}"
    assert "in all" in str(refusal(tmp_path, text_of(expected, "layers")))
