"""The Caffes that we describe. Code reads a dialect's traits and never branches on its name."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from itertools import combinations

from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.extensions import EXTENSIONS, Extension
from caffe_conformance.spec.option_names import option
from caffe_conformance.spec.text import nearest, unknown_name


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
    extensions: tuple[Extension, ...] = ()

    @property
    def base_name(self) -> str:
        return self.name.partition("+")[0]

    @property
    def base(self) -> "Dialect":
        return DIALECTS[self.base_name]

    @property
    def has_fork_weights(self) -> bool:
        """Whether caffemodels come from a fork, whose field numbers may mean anything."""
        return self.name != self.base_name

    @property
    def bundled(self) -> "Dialect":
        """Without a user's own layers, which come with `--layers`."""
        return self.base.extended(*(each for each in self.extensions if not each.path))

    @property
    def flag(self) -> str:
        """How advice names the dialect."""
        return f"`{option('--dialect', self.bundled.name)}`"

    def extended(self, *added: Extension, fork_weights: bool = False) -> "Dialect":
        """With more extensions: the bundled ones in alphabetical order, then the user's own."""
        unique = dict.fromkeys((*self.extensions, *added))
        extensions = sorted(unique, key=lambda one: (True, "") if one.path else (False, one.name))
        for first, second in combinations(extensions, 2):
            if types := first.types_contested_with(second):
                raise InputError(
                    f"the extensions `{first.name}` and `{second.name}` cannot be combined: "
                    f"each has its own `{types[0]}` layer",
                    hint=f"keep one of them, or let the dialect `{AUTO}` choose",
                )
        parts = [extension.name for extension in extensions]
        if not parts and (fork_weights or self.has_fork_weights):
            parts = [FORK_WEIGHTS]
        return replace(self, name="+".join([self.base_name, *parts]), extensions=tuple(extensions))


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
# Not a dialect: it asks for one to be found from a net and its weights.
AUTO = "auto"
# Written like an extension, for a net of stock layers whose caffemodel was saved by a fork.
FORK_WEIGHTS = "fork-weights"


@lru_cache(maxsize=256)
def dialect_named(name: str) -> Dialect:
    """A base dialect and any bundled extensions, in any order. It never imports a user's file."""
    base, *parts = (part.strip() for part in str(name).split("+"))
    if base in EXTENSIONS:
        hint = f"put a dialect in front, as in `{DEFAULT_DIALECT}+{name}`"
        raise InputError(f"`{base}` is an extension, not a dialect", hint=hint)
    if base == AUTO:
        hint = f"choose from {', '.join(DIALECTS)}"
        raise InputError(f"the dialect `{AUTO}` needs a net to examine", hint=hint)
    if base not in DIALECTS:
        raise unknown_name("dialect", base, DIALECTS)
    if not parts:
        return DIALECTS[base]
    named = [_extension_named(part) for part in parts if part != FORK_WEIGHTS]
    return DIALECTS[base].extended(*named, fork_weights=True)


def covers(claim: str, needed: str) -> bool:
    """Whether a backend that claims one dialect has all the layers of another."""
    (base, *claimed), (needed_base, *extensions) = claim.split("+"), needed.split("+")
    return base == needed_base and set(extensions) <= {*claimed, FORK_WEIGHTS}


def _extension_named(name: str) -> Extension:
    if name in EXTENSIONS:
        return EXTENSIONS[name]
    if name in DIALECTS:
        hint = f"a name starts with one dialect, as in `{name}+yolo`"
        raise InputError(f"`{name}` is a dialect, not an extension", hint=hint)
    match = nearest(name, EXTENSIONS)
    hint = f"did you mean `{match}`?" if match else f"choose from {', '.join(EXTENSIONS)}"
    raise InputError(f"unknown extension `{name}`", hint=hint)
