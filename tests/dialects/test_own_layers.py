"""Layer types from a user's file: subclasses of `cc.Layer`, and Python layers of pycaffe."""

import os
import subprocess
import sys
from textwrap import dedent

import numpy as np
import pytest

import caffe_conformance as cc
from tests.dialects.support import checked, found, saved
from tests.shapes.writing import dense, given, layer

X = np.array([[-4, -1, 0], [1, 2, 5]], np.float32)
HEADER = given("x", 2, 3)
GAIN = """
import numpy as np
import caffe_conformance as cc

class SoftGain(cc.Layer):
    fields = {"offset": 1.0}

    def param_shapes(self, bottoms):
        return [bottoms[0][1:]]

    def forward(self, bottoms, params):
        print("noise")
        return [bottoms[0] / (np.abs(bottoms[0]) + self.settings.offset) * params[0]]

    def onnx(self, node, bottoms, params):
        size = node("Add", node("Abs", bottoms[0]), self.settings.offset)
        return [node("Mul", node("Div", bottoms[0], size), params[0])]
"""
GAIN_NET = HEADER + layer("SoftGain", "x > y", "soft_gain_param { offset: 2 }")
GAIN_WEIGHTS = {"y": [np.array([1, 2, 3])]}
# For Python 3.6 too, in which real Caffe runs it.
PYCAFFE = """
import caffe
import numpy as np

class Keep(caffe.Layer):
    def setup(self, bottom, top):
        self.least = float(self.param_str)
        self.blobs.add_blob(bottom[0].channels)
        self.blobs[0].data[...] = 3 if self.phase == caffe.TEST else 7
        top[0].reshape(1, bottom[0].channels)

    def reshape(self, bottom, top):
        pass

    def forward(self, bottom, top):
        rows = bottom[0].data[bottom[0].data.max(axis=1) >= self.least]
        top[0].reshape(*rows.shape)
        top[0].data[...] = rows * self.blobs[0].data

class Double(caffe.Layer):
    def setup(self, bottom, top):
        pass

    def reshape(self, bottom, top):
        top[0].reshape(*bottom[0].shape)

    def forward(self, bottom, top):
        values = bottom[0].data
        values *= 2
        top[0].data[...] = values

class Ramp(Double):
    def reshape(self, bottom, top):
        top[0].reshape(2, 3)

    def forward(self, bottom, top):
        top[0].data.flat = np.arange(top[0].count)
"""


def python(name, wiring, text="", module="mine"):
    settings = f'python_param {{ module: "{module}" layer: "{name}" param_str: "{text}" }}'
    return layer("Python", wiring, settings)


PYCAFFE_NET = (
    HEADER
    + python("Keep", "x > kept", "-3")
    + python("Double", "kept > kept")
    + layer("Softmax", "kept > odds")
    + python("Ramp", "> ramp")
    + python("Double", "ramp > twice")
)


def code_in(folder, code, name="mine.py"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(code))
    return path


def under_real_caffe(caffe_python, net, folder, inputs, weights=None):
    np.savez(net.with_name("in.npz"), **inputs)
    script = """
        import sys, caffe, numpy as np
        net = caffe.Net(sys.argv[1], caffe.TEST)
        for path in sys.argv[2:]:
            net.copy_from(path)
        net.forward(**np.load("in.npz"))
        np.savez("out.npz", **{name: blob.data for name, blob in net.blobs.items()})
    """
    command = [caffe_python, "-Bc", dedent(script), net, *filter(None, [weights])]
    environment = {**os.environ, "PYTHONPATH": str(folder), "GLOG_minloglevel": "2"}
    subprocess.run(command, cwd=net.parent, env=environment, check=True)
    with np.load(net.with_name("out.npz")) as archive:
        return dict(archive)


def test_a_file_adds_a_type_with_fields_shapes_weights_and_values(tmp_path, capsys):
    mine = code_in(tmp_path, GAIN)
    document = checked(tmp_path, GAIN_NET, GAIN_WEIGHTS, layers=[mine])
    assert (document["ok"], document["layers"][-1]["param_shapes"]) == (True, [[3]])
    blobs = cc.forward(*saved(tmp_path, GAIN_NET, GAIN_WEIGHTS), {"x": X}, layers=[mine])
    np.testing.assert_allclose(blobs["y"], X / (np.abs(X) + 2) * [1, 2, 3], 1e-6)
    assert capsys.readouterr() == ("", "noise\n")


def test_every_form_of_field_reaches_the_class(tmp_path):
    seen = []

    class ROIAlign2(cc.Layer):
        fields = {  # noqa: RUF012
            "size": 2,
            "on": True,
            "text": "a b@c",
            "steps": [float],
            "mode": ("MAX", "AVE"),
            "other": ("AVE", "MAX"),
            "inner": {"eps": 1e-5},
            "weight_filler": {},
        }

        def forward(self, bottoms, params):
            seen.append(self.settings)
            return bottoms

    block = "roi_align2_param { steps: [1, 2.5] mode: AVE weight_filler { type: 'xavier' } }"
    net, _ = saved(tmp_path, HEADER + layer("ROIAlign2", "x > y", block))
    cc.forward(net, None, {"x": X}, layers=[ROIAlign2])
    (got,) = seen
    assert (got.size, got.on, got.text, got.steps) == (2, True, "a b@c", [1, 2.5])
    assert (got.mode, got.other, got.inner.eps) == ("AVE", "AVE", np.float32(1e-5))


def test_a_class_may_replace_a_stock_type_and_add_to_its_block(tmp_path):
    class ReLU(cc.Layer):
        fields = {"ceiling": 6.0}  # noqa: RUF012

        def forward(self, bottoms, params):
            leaky = np.maximum(bottoms[0], bottoms[0] * self.settings.negative_slope)
            return [np.minimum(leaky, self.settings.ceiling)]

    block = "relu_param { negative_slope: 0.5 ceiling: 2 }"
    net, _ = saved(tmp_path, HEADER + layer("ReLU", "x > y", block))
    assert cc.forward(net, None, {"x": X}, layers=[ReLU])["y"].tolist() == [
        [-2, -0.5, 0],
        [1, 2, 2],
    ]


def test_auto_finds_the_base_whose_block_a_class_adds_to(tmp_path):
    class Normalize(cc.Layer):
        fields = {"power": 1.0}  # noqa: RUF012

        def forward(self, bottoms, params):
            return [bottoms[0] ** self.settings.power + self.settings.eps]

    net, _ = saved(tmp_path, HEADER + layer("Normalize", "x > y", "norm_param { eps: 1 power: 2 }"))
    assert cc.forward(net, None, {"x": X}, "auto", layers=[Normalize])["y"].max() == 26


def test_stock_accuracy_runs_beside_a_users_layer(tmp_path):
    net = GAIN_NET + given("t", 2) + layer("Accuracy", "y t > hits")
    files, mine = saved(tmp_path, net, GAIN_WEIGHTS), code_in(tmp_path, GAIN)
    assert cc.forward(*files, {"x": X, "t": [0, 2]}, layers=[mine])["hits"] == 0.5


def test_the_file_is_never_overwritten(tmp_path, cli):
    mine = code_in(tmp_path, GAIN)
    done = cli("forward", saved(tmp_path, GAIN_NET)[0], "--layers", mine, "-o", mine)
    assert (done.returncode, mine.read_text()) == (2, GAIN)


def test_nothing_is_imported_unless_it_is_named(tmp_path, cli):
    code_in(tmp_path, "open('imported', 'w')")
    net, _ = saved(tmp_path, HEADER + python("Keep", "x > y"))
    done = cli("forward", net, "-o", "blobs.npz", cwd=tmp_path, env={"PYTHONPATH": str(tmp_path)})
    assert (done.returncode, (tmp_path / "imported").exists()) == (2, False)
    assert "--layers mine.py" in done.stderr


def test_python_layers_run_unchanged(tmp_path):
    mine, (net, _) = code_in(tmp_path, PYCAFFE), saved(tmp_path, PYCAFFE_NET)
    assert cc.check_net(net, layers=[mine]).ok
    for x, rows in ((X, X), (X - 4, X[1:] - 4)):
        blobs = cc.forward(net, None, {"x": x}, layers=[mine])
        assert blobs["kept"].tolist() == (6 * rows).tolist()
        assert blobs["odds"].shape == rows.shape
    assert "caffe" not in sys.modules


def test_python_layers_give_what_real_caffe_gives(tmp_path, caffe_python):
    mine = code_in(tmp_path, PYCAFFE)
    net, weights = saved(tmp_path, PYCAFFE_NET, {"kept": [np.array([1, 0.5, 2])]})
    expected = under_real_caffe(caffe_python, net, tmp_path, {"x": X}, weights)
    for name, values in cc.forward(net, weights, {"x": X}, layers=[mine]).items():
        np.testing.assert_allclose(values, expected[name], 1e-5, err_msg=name)


def test_a_layer_in_a_package_imports_its_neighbours(tmp_path):
    code_in(tmp_path, "", "lib/own_rpn/__init__.py")
    code_in(tmp_path, PYCAFFE, "lib/own_rpn/bases.py")
    code_in(tmp_path, "FACTOR = 2", "lib/own_config.py")
    code = "import own_config\nfrom .bases import Double\nclass Mine(Double): pass"
    mine = code_in(tmp_path, code, "lib/own_rpn/mine.py")
    net, _ = saved(tmp_path, HEADER + python("Mine", "x > y", module="own_rpn.mine"))
    assert cc.forward(net, None, {"x": X}, layers=[mine])["y"].tolist() == (2 * X).tolist()
    assert X.max() == 5


def test_an_edited_file_is_imported_again(tmp_path):
    net, _ = saved(tmp_path, HEADER + python("Double", "x > y"))
    for factor in (2, 10):
        mine = code_in(tmp_path, PYCAFFE.replace("*= 2", f"*= {factor}"))
        assert cc.forward(net, None, {"x": X}, layers=[mine])["y"].max() == 5 * factor


def broken(body):
    lines = ["import caffe_conformance as cc", "class Mine(cc.Layer):"]
    return "\n".join(
        [*lines, "    def forward(self, bottoms, params): return bottoms", f"    {body}"]
    )


@pytest.mark.parametrize(
    ("code", "phrase"),
    [
        ("x = (", "raises SyntaxError"),
        ("import no_such_module", "raises ModuleNotFoundError at line 1 of mine.py"),
        ("raise SystemExit(0)", "raises SystemExit"),
        ("x = 1", "defines no layer"),
        (broken("fields = {'a': None}"), "the field `a` cannot be None"),
        (broken("fields = {'a b': 1}"), "`a b` cannot be the name of a field"),
        (broken("block = 'name'"), "not a block"),
        (broken("def shapes(self, bottoms): return 1 / 0"), "ZeroDivisionError at line 4"),
        (broken("def shapes(self, bottoms): return bottoms[0]"), "not a list of shapes"),
        (
            broken("def shapes(self, bottoms): return bottoms * 2"),
            "has 1 top, but `shapes` returns 2",
        ),
        (broken("def shapes(self, bottoms): return [(6,)]"), "returns 2x3 from `forward`, but 6"),
        (broken("def forward(self, bottoms, params): return bottoms[0]"), "must return a list"),
        (broken("def forward(self, bottoms, params): bottoms[0][0] = 1"), "read-only"),
    ],
)
def test_a_mistake_in_the_file_is_explained_without_a_traceback(tmp_path, cli, code, phrase):
    net, _ = saved(tmp_path, HEADER + layer("Mine", "x > y"))
    done = cli("forward", net, "--layers", code_in(tmp_path, code), "-o", tmp_path / "blobs.npz")
    assert done.returncode == 2
    assert phrase in " ".join(done.stderr.split())


def test_a_python_layer_that_raises_at_set_up_is_an_error_of_check(tmp_path):
    net = HEADER + python("Keep", "x > y", "many") + dense("y > z", 2)
    (error,) = found(checked(tmp_path, net, layers=[code_in(tmp_path, PYCAFFE)]))
    assert error.startswith("S125 `y` cannot be set up: it raises ValueError at line 7 of mine.py")


def proposal_net(tmp_path, scores, offsets, settings):
    inputs = {"scores": scores, "offsets": offsets, "info": np.array([[64, 80, 1]])}
    header = "".join(given(name, *values.shape) for name, values in inputs.items())
    wiring = "scores offsets info > rois odds"
    return saved(tmp_path, header + python("ProposalLayer", wiring, settings, "proposal_layer"))[
        0
    ], inputs


def test_the_proposal_layer_decodes_clips_sorts_and_suppresses(tmp_path, checkout):
    scores, offsets = np.zeros((1, 2, 1, 4)), np.zeros((1, 4, 1, 4))
    scores[0, 1, 0] = [0.6, 0.7, 0.9, 0.8]
    offsets[0, 0, 0, 1] = 0.5  # onto the third anchor
    offsets[0, 2, 0, 3] = -2  # too narrow
    net, inputs = proposal_net(tmp_path, scores, offsets, "{scales: [2], ratios: [1]}")
    example = checkout / "examples/faster_rcnn/proposal_layer.py"
    blobs = cc.forward(net, None, inputs, layers=[example])
    assert blobs["rois"].tolist() == [[0, 24, 0, 56, 24], [0, 0, 0, 24, 24]]
    np.testing.assert_allclose(blobs["odds"], [[0.9], [0.6]], 1e-6)


def test_the_proposal_layer_gives_the_same_under_real_caffe(tmp_path, checkout, caffe_python):
    random = np.random.default_rng(0)
    scores, offsets = random.random((1, 18, 4, 5)), random.normal(0, 0.3, (1, 36, 4, 5))
    net, inputs = proposal_net(tmp_path, scores, offsets, "{scales: [1, 2, 3]}")
    folder = checkout / "examples/faster_rcnn"
    expected = under_real_caffe(caffe_python, net, folder, inputs)
    blobs = cc.forward(net, None, inputs, layers=[folder / "proposal_layer.py"])
    assert 20 < len(expected["rois"]) < 180
    np.testing.assert_allclose(blobs["rois"], expected["rois"], atol=1e-4)
