"""N1xx: layers that Caffe cannot connect into a net."""

from caffe_conformance.spec.findings.finding import Code, Severity

INCLUDE_AND_EXCLUDE = Code(
    "N101",
    "include-and-exclude",
    Severity.ERROR,
    "A layer has both include and exclude rules.",
    "A layer is chosen by `include` rules or dropped by `exclude` rules, never both. Caffe checks "
    "this on every layer before it filters, so the net fails even in a phase that would not use "
    "the layer. One rule can hold several conditions: `include { phase: TEST not_stage: 'a' }`.",
)
UNKNOWN_BOTTOM = Code(
    "N102",
    "unknown-bottom",
    Severity.ERROR,
    "A layer reads a blob that no earlier layer produces.",
    "A `bottom` names a `top` of an earlier layer, not the layer itself, and Caffe never reorders "
    "layers. The usual causes are a misspelling, a deleted layer, a producer that belongs to "
    "another phase or stage, and a loss or Accuracy layer left in a deploy net with no labels. "
    "Caffe looks for unknown bottoms before it sets up any layer.",
)
TOP_PRODUCED_TWICE = Code(
    "N103",
    "top-produced-twice",
    Severity.ERROR,
    "Two tops have the same name.",
    "Caffe says `Top blob produced by multiple sources`. A name may be reused only in place, that "
    "is, by a top at the same position as the bottom of that name. Two data layers for TRAIN and "
    "TEST each need an `include` rule.",
)
IN_PLACE_ON_SHARED_BLOB = Code(
    "N104",
    "in-place-on-shared-blob",
    Severity.ERROR,
    "A layer runs in place on a blob that has another use.",
    "Caffe gives each use of a blob its own renamed copy through a Split layer. The in-place "
    "layer's bottom is renamed and its top is not, so Caffe takes the top for a second producer "
    "and says `produced by multiple sources`. A non-zero `loss_weight` counts as a use.",
)
UNKNOWN_LAYER_TYPE = Code(
    "N105",
    "unknown-layer-type",
    Severity.ERROR,
    "The dialect has no layer of this type.",
    "Many published models need the Caffe fork of their authors: `--dialect auto` finds the "
    "common forks, and `--layers` defines any other type. Type names are case-sensitive, "
    "and the upper-case names of the old `layers` format are not valid in a `layer` block. The "
    "check goes on with this layer's tops unknown; `--input-shape BLOB=N,C,H,W` supplies them.",
)
BLOB_COUNT = Code(
    "N106",
    "blob-count",
    Severity.ERROR,
    "A layer has too many or too few bottoms or tops.",
    "Each layer type takes a fixed number or range of bottoms and tops. A loss layer may leave "
    "its top out, and Caffe then makes one. Accuracy may not.",
)
IN_PLACE_REFUSED = Code(
    "N107",
    "in-place-refused",
    Severity.ERROR,
    "This layer cannot have a top named like its bottom.",
    "AbsVal, Flatten, Reshape and Split refuse to run in place. Slice, SPP and most losses fail "
    "too, with a puzzling message, because they read the bottom's shape after overwriting it. "
    "Flatten and Reshape share their bottom's memory, so a new name costs nothing.",
)
LOSS_WEIGHT_COUNT = Code(
    "N108",
    "loss-weight-count",
    Severity.ERROR,
    "`loss_weight` is not given once for each top.",
    "Give one `loss_weight` for every top, or none. A loss layer with none gets a single weight "
    "of 1, which is too few for two tops. SoftmaxWithLoss passes its weights on to an inner "
    "Softmax with one top, so no setting lets it have its second top.",
)
PROPAGATE_DOWN_COUNT = Code(
    "N109",
    "propagate-down-count",
    Severity.ERROR,
    "`propagate_down` is not given once for each bottom.",
    "Give one `propagate_down` for every bottom, in the same order, or none.",
)
TOO_MANY_PARAMS = Code(
    "N110",
    "too-many-params",
    Severity.ERROR,
    "A layer has more `param` entries than parameter blobs.",
    "Each `param` entry configures one blob, in order: first the weights, then the bias. Setting "
    "`bias_term: false` removes the second blob, so its entry has to go as well.",
)
SHARED_PARAM_SHAPE = Code(
    "N111",
    "shared-param-shape",
    Severity.ERROR,
    "Parameters with one name have different shapes.",
    "`param` entries with the same `name` share one blob, which the first of them owns. The "
    "shapes must be equal, or only the element counts if the later entry says "
    "`share_mode: PERMISSIVE`. A name repeated by accident often comes from a copied layer.",
)
SHARED_PARAM_MULTIPLIER = Code(
    "N112",
    "shared-param-multiplier",
    Severity.ERROR,
    "Parameters with one name have different multipliers.",
    "A shared blob has one `lr_mult` and one `decay_mult`. Entries may leave them out, but those "
    "that state them must agree.",
)
