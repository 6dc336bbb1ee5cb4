"""The Caffes that we describe. Code reads a dialect's traits and never branches on its name."""

import math
from dataclasses import dataclass
from enum import StrEnum

from caffe_conformance.support.text import unknown_name


class TieRule(StrEnum):
    """Which classes with the true class's score count as its rivals."""

    HIGHER_INDEX_WINS = "higher-index-wins"  # those with a higher index: Caffe sorts pairs
    AGAINST_LABEL = "against-label"  # all of them: Caffe counts scores that are >=
    # No dialect uses these two, but other tools do.
    LOWER_INDEX_WINS = "lower-index-wins"  # NumPy's argmax, for which NaN beats every number
    FOR_LABEL = "for-label"  # only a greater score is a rival


@dataclass(frozen=True)
class Dialect:
    name: str
    summary: str
    repository: str
    commit: str
    tie_rule: TieRule
    all_ignored_accuracy: float
    # The dialect whose expectation applies in a case that states none for this one.
    follows: str | None = None
    # Xavier, MSRA and unit-ball fillers take 1 to 32 axes, where they first took 0 to 4.
    fillers_take_any_rank: bool = False
    deconvolution_reads_engine: bool = False
    # InfogainLoss takes raw scores and an `axis`, where it first took probabilities.
    infogain_applies_softmax: bool = True
    # `transform_param` has `resize_param`, `expand_param`, `crop_h` and `crop_w`.
    transform_resizes: bool = False
    # The upgrade deletes a BatchNorm's three `param` entries instead of zeroing their multipliers.
    upgrade_drops_batch_norm_params: bool = False
    # HDF5 weights are recognised by the `.h5` suffix instead of by their content.
    hdf5_weights_by_suffix: bool = False
    solver_defaults_snapshot_prefix: bool = False
    # The bilinear filler peaks at the kernel's middle; the first formula missed it for some sizes.
    bilinear_filler_is_centred: bool = False


CAFFE_1_0 = Dialect(
    name="caffe-1.0",
    summary="BVLC Caffe's 1.0 release",
    repository="BVLC/caffe",
    commit="eeebdab16",
    tie_rule=TieRule.HIGHER_INDEX_WINS,
    all_ignored_accuracy=math.nan,
)
CAFFE_MASTER = Dialect(
    name="caffe-master",
    summary="BVLC Caffe's last commit",
    repository="BVLC/caffe",
    commit="9b891540",
    tie_rule=TieRule.AGAINST_LABEL,
    all_ignored_accuracy=0.0,
    fillers_take_any_rank=True,
    deconvolution_reads_engine=True,
    solver_defaults_snapshot_prefix=True,
    bilinear_filler_is_centred=True,
)
SSD = Dialect(
    name="ssd",
    summary="the SSD fork",
    repository="weiliu89/caffe",
    commit="4817bf8b",
    tie_rule=TieRule.HIGHER_INDEX_WINS,
    all_ignored_accuracy=math.nan,
    follows=CAFFE_1_0.name,
    infogain_applies_softmax=False,
    transform_resizes=True,
    upgrade_drops_batch_norm_params=True,
    hdf5_weights_by_suffix=True,
)

DIALECTS = {dialect.name: dialect for dialect in (CAFFE_1_0, CAFFE_MASTER, SSD)}
DEFAULT_DIALECT = CAFFE_1_0.name


def dialect_named(name: str) -> Dialect:
    try:
        return DIALECTS[name]
    except KeyError:
        raise unknown_name("dialect", name, DIALECTS) from None
