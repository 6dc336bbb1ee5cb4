"""Extensions in case files, in the fuzzer, in `identify` and in `cases record`."""

import json
from dataclasses import replace

import pytest

from caffe_backends.reference import Reference
from caffe_conformance.harness.backends.session import session_of
from caffe_conformance.harness.library.case import Provenance
from caffe_conformance.harness.library.lint import lint
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.library.specification import load_clauses
from caffe_conformance.harness.recording import read_drafts, record
from caffe_conformance.net.layers.registry import extension_types
from caffe_conformance.probes.fuzz.nets.generate import FORWARD, SHAPES, only_layers
from caffe_conformance.probes.identify.verdict import identify
from caffe_conformance.spec.dialects import CAFFE_1_0, SSD
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.extensions import EXTENSIONS

CASE = """
format: 1
suite: layers
cases:
  - id: mine/relu6
    why: ReLU6 stops at 6.
    clauses: [LAY-RELU6]
    prototxt: |
      input: "x" input_shape { dim: 1 }
      layer { name: "act" type: "ReLU6" bottom: "x" top: "y" }
    inputs: {x: [7]}
"""
SIX = "{blobs: {y: [6]}}"
WRONG_MISH = """
from dataclasses import replace
from caffe_backends.reference import Reference

class Port:
    name = "port"
    dialects = ("caffe-1.0", "caffe-1.0+yolo")

    def forward(self, request):
        text = request.prototxt.replace('"Mish"', '"ReLU"')
        return Reference().forward(replace(request, prototxt=text))
"""


def case_file(folder, *lines):
    path = folder / "case.yaml"
    path.write_text(CASE + "".join(f"    {line}\n" for line in lines))
    return path


@pytest.mark.parametrize(
    ("lines", "dialects"),
    [
        (["dialects: caffe-1.0+mobilenet", f"expect: {SIX}"], ["caffe-1.0+mobilenet"]),
        (["dialects: [SSD + yolo + MobileNet]", f"expect: {SIX}"], ["ssd+mobilenet+yolo"]),
        (
            [f"expect: {{Caffe-1.0+Mobilenet: {SIX}, caffe-master: {{rejected: no such type}}}}"],
            ["caffe-master", "caffe-1.0+mobilenet"],
        ),
    ],
)
def test_a_case_applies_only_to_the_extensions_that_it_names(tmp_path, lines, dialects):
    (case,) = load_cases([case_file(tmp_path, *lines)])
    assert list(case.expectations) == dialects


def test_an_extension_can_be_recorded(tmp_path):
    lines = [f"expect: {{ssd+mobilenet: {SIX}}}", "recorded: ssd+mobilenet"]
    (case,) = load_cases([case_file(tmp_path, *lines)])
    assert case.expectations["ssd+mobilenet"].source is Provenance.RECORDED


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("dialects: caffe-1.0+mobilnet", "unknown extension `mobilnet`.*`mobilenet`"),
        ("dialects: caffe-1.0+mine.py", "unknown extension `mine.py`"),
        ("dialects: caffe-1.0+yolo+segnet", "cannot be combined"),
        (f"expect: {{ssd+yolo+senet: {SIX}, ssd+senet+yolo: {SIX}}}", "given twice"),
    ],
)
def test_a_bad_dialect_is_an_error_with_its_line(tmp_path, line, message):
    with pytest.raises(InputError, match=f"case.yaml:12: .*{message}"):
        load_cases([case_file(tmp_path, line)])


def test_lint_finds_a_clause_whose_extension_the_case_lacks(tmp_path):
    (warning,) = lint([case_file(tmp_path, f"expect: {SIX}")]).warnings
    assert "has no dialect with `+mobilenet`" in str(warning)


def test_stock_cases_are_not_repeated_for_extensions():
    for case in load_cases():
        assert any("+" in name for name in case.expectations) == ("extension" in case.tags), case.id


@pytest.mark.parametrize("name", ["ssd", *EXTENSIONS])
def test_generated_nets_run_each_layer_and_cite_its_clauses(name):
    if name == "ssd":
        dialect = SSD
        types = {
            "Permute",
            "Normalize",
            "PriorBox",
            "DetectionOutput",
            "DetectionEvaluate",
            "SmoothL1Loss",
        }
    else:
        dialect, types = (
            CAFFE_1_0.extended(EXTENSIONS[name]),
            set(extension_types(EXTENSIONS[name])),
        )
    session, answered, cited = session_of(Reference()), set(), set()
    for generator in (only_layers(FORWARD, types), only_layers(SHAPES, types)):
        for trial in (generator.sample(dialect, seed, 2) for seed in range(10 * len(types))):
            reply = session.ask(trial.request)
            assert reply.status in ("answered", "rejected"), (reply.message, trial.request.prototxt)
            answered |= set(trial.features) if reply.answer is not None else set()
            cited |= {load_clauses()[clause].extension for clause in trial.clauses}
    assert types <= answered
    assert cited - {None} == {name} - {"ssd"}


def test_fuzz_finds_a_fault_in_the_layer_asked_for(cli, tmp_path):
    pytest.importorskip("hypothesis")
    (tmp_path / "port.py").write_text(WRONG_MISH)
    done = cli(
        "fuzz",
        "--backend",
        "port.py:Port",
        "--layer",
        "Mish",
        "--examples",
        5,
        "--seconds",
        60,
        "--format",
        "json",
        cwd=tmp_path,
    )
    document = json.loads(done.stdout)
    assert (done.returncode, document["dialect"]) == (1, "caffe-1.0+yolo")
    case = load_cases([tmp_path / "fuzz-cases"])[0]
    assert (list(case.expectations), case.clauses) == (["caffe-1.0+yolo"], ("LAY-MISH",))


@pytest.mark.parametrize(
    ("layer", "hint"),
    [("Interp", "give --dialect caffe-1.0+deeplab"), ("Poling", "did you mean `Pooling`")],
)
def test_fuzz_says_where_a_layer_is(cli, tmp_path, layer, hint):
    pytest.importorskip("hypothesis")
    (tmp_path / "port.py").write_text(WRONG_MISH)
    done = cli("fuzz", "--backend", "port.py:Port", "--layer", layer, cwd=tmp_path)
    assert done.returncode == 2
    assert hint in done.stderr


@pytest.mark.parametrize("name", EXTENSIONS)
def test_identify_tells_each_extension_from_all_the_others(name):
    class OneFork:
        def shapes(self, request):
            return Reference().shapes(replace(request, dialect=f"caffe-1.0+{name}"))

    OneFork.name = name
    assert identify(session_of(OneFork())).extensions == (name,)


def test_record_refuses_a_caffe_that_lacks_the_extension(cli, caffe_python, tmp_path):
    path = case_file(tmp_path, "dialects: caffe-1.0+mobilenet")
    before = path.read_text()
    done = cli(
        "cases",
        "record",
        "--dialect",
        "caffe-1.0+mobilenet",
        path,
        env={"CAFFE_PYTHON": caffe_python},
    )
    assert (done.returncode, path.read_text()) == (2, before)
    assert "lacks the layers of `mobilenet`" in done.stderr


def test_record_writes_under_the_dialect_with_its_extension(tmp_path):
    path = case_file(tmp_path, "expect: {caffe-1.0: {rejected: no such type}, ssd+mobilenet: }")
    (draft,) = read_drafts([path])
    record(draft, session_of(Reference()), "ssd+mobilenet", shared=False, advance=lambda _: None)
    expectation = load_cases([path])[0].expectations["ssd+mobilenet"]
    assert (expectation.source, expectation.expected.answer["y"]) == (Provenance.RECORDED, 6)


def test_fuzz_takes_an_extension_on_any_base(cli, tmp_path):
    pytest.importorskip("hypothesis")
    (tmp_path / "port.py").write_text(WRONG_MISH)
    options = ("--dialect", "ssd+yolo", "--layer", "Upsample", "--examples", 3, "--seconds", 60)
    done = cli("fuzz", "--backend", "port.py:Port", *options, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert "as ssd+yolo" in done.stdout
