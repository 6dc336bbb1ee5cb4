from types import SimpleNamespace

import pytest

from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.library.select import Selection, select
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.errors import InputError

CASES = [
    SimpleNamespace(id=id_, subject=id_[:-2], suite=Suite(id_.split("/")[0]), tags=tags)
    for id_, tags in {
        "accuracy/ties/a": ("ties",),
        "accuracy/ties-more/b": (),
        "accuracy/big/c": ("slow",),
        "nets/ties/d": ("ties",),
    }.items()
]


@pytest.mark.parametrize(
    ("selection", "wanted"),
    [
        (Selection(), "abd"),
        (Selection(slow=True), "abcd"),
        (Selection(ids=("accuracy/ties",)), "a"),
        (Selection(ids=("accuracy/",)), "ab"),
        (Selection(ids=("*/ties",)), "ad"),
        (Selection(ids=("nets", "accuracy/big/c")), "cd"),
        (Selection(tags=("slow",)), "c"),
        (Selection(tags=("ties",), suites=(Suite.NETS,)), "d"),
    ],
)
def test_selections(selection, wanted):
    assert "".join(case.id[-1] for case in select(CASES, selection)) == wanted


@pytest.mark.parametrize(
    ("selection", "says"),
    [
        (Selection(ids=("nets", "accuracy/tie")), "did you mean `accuracy/ties`"),
        (Selection(ids=("ties-more",)), "did you mean `accuracy/ties-more`"),
        (Selection(tags=("tie",)), "did you mean `ties`"),
        (Selection(suites=(Suite.LAYERS,)), "no case matches --suite layers"),
        (Selection(ids=("accuracy/big",)), "add --slow"),
    ],
)
def test_what_matches_nothing_is_an_error(selection, says):
    with pytest.raises(InputError, match=says):
        select(CASES, selection)


def test_only_filters_make_a_run_partial():
    assert Selection(slow=True).partial_because == ()
    assert Selection(ids=("a*",), tags=("b",)).partial_because == ("--case 'a*'", "--tag b")


def test_exclude_takes_ids_prefixes_and_tags():
    assert [c.id[-1] for c in select(CASES, Selection(excluded=("ties",)))] == ["b"]
    assert [c.id[-1] for c in select(CASES, Selection(excluded=("accuracy",)))] == ["d"]
    with pytest.raises(InputError, match="no case matches `acuracy`"):
        select(CASES, Selection(excluded=("acuracy",)))


def test_layer_finds_a_type_in_any_subject_and_any_letter_case():
    ids = {case.id for case in select(load_cases(), Selection(layers=("flatten",)))}
    assert {"layers/flatten/axis", "layers/sharing/flatten"} <= ids
    assert "layers/reshape/axis" not in ids
    with pytest.raises(InputError, match="did you mean `Flatten`"):
        select(load_cases(), Selection(layers=("Flaten",)))


def test_the_deploy_profile_keeps_inference_and_drops_training_and_refusals():
    selection = Selection(profile="deploy")
    ids = {case.id for case in select(load_cases(), selection)}
    assert {"layers/lrn/k", "layers/phases/train-layer", "layers/argmax/defaults"} <= ids
    dropped = (
        "batch-norm/train-phase",
        "pooling/stochastic",
        "fillers/constant",
        "inputs/data-layer",
    )
    assert not ids & {f"layers/{name}" for name in dropped}
    assert not [name for name in ids if "accuracy/" in name or "-loss/" in name]
    assert selection.partial_because == ("--profile deploy",)
