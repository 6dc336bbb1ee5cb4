"""V1xx: solver files."""

from caffe_conformance.spec.findings.finding import Code, Severity

TRAIN_NET_COUNT = Code(
    "V101",
    "solver-train-net",
    Severity.ERROR,
    "The solver does not name exactly one net to train.",
    "A solver needs one of `net`, `net_param`, `train_net` and `train_net_param`. The first two "
    "also serve for testing, once for each `test_iter` that no `test_net` has taken.",
)
NET_NOT_FOUND = Code(
    "V102",
    "solver-net-not-found",
    Severity.WARNING,
    "A net that the solver names cannot be found.",
    "Caffe takes the path from the folder in which it is started, which the files do not tell. "
    "`check` tries the current folder, then the solver's folder and each one above it, and "
    "then the bare file name beside the solver.",
)
TEST_SETTINGS = Code(
    "V103",
    "solver-test-settings",
    Severity.ERROR,
    "The solver's test settings do not match its test nets.",
    "Each test net needs one `test_iter`. `test_state` is given once for each test net, or not "
    "at all. With any test net, `test_interval` must be positive.",
)
BAD_SETTING = Code(
    "V104",
    "solver-bad-setting",
    Severity.ERROR,
    "Caffe refuses a solver setting.",
    "The solver types are SGD, Nesterov, AdaGrad, RMSProp, AdaDelta and Adam, spelt just so. "
    "AdaGrad and RMSProp take no momentum. Snapshots need a `snapshot_prefix`, except in "
    "caffe-master. Whether its folder can be written to is not checked.",
)
ABORTS_IN_TRAINING = Code(
    "V105",
    "solver-aborts-in-training",
    Severity.WARNING,
    "The solver loads, and aborts at its first update.",
    "Caffe reads `lr_policy`, `stepsize` and `regularization_type` only when it first updates the "
    "weights, which may come after a long first test. `lr_policy` has no default.",
)
SAMPLES_MISSED = Code(
    "V106",
    "test-misses-samples",
    Severity.WARNING,
    "One test covers only part of the test set.",
    "A test reads `test_iter` batches, and the next test carries on from where it stopped. So "
    "each reported figure comes from different samples, and figures jump about for no other "
    "reason. This is checked only with `--test-samples`.",
)
SAMPLES_REPEATED = Code(
    "V107",
    "test-repeats-samples",
    Severity.WARNING,
    "One test reads some samples more than once.",
    "A data layer wraps round to the start of its source, and never gives a short batch. The "
    "repeated samples weigh more than the others, and are different ones in each test. This is "
    "checked only with `--test-samples`.",
)
INLINE_OLD_FORM = Code(
    "V108",
    "solver-inline-old-form",
    Severity.WARNING,
    "A net inside the solver uses an old form, which Caffe ignores there.",
    "Caffe upgrades only the nets that it reads from files. In `net_param` and its like, `layers` "
    "blocks and net-level `input` fields parse, and then have no effect.",
)
SAMPLES_UNCOUNTED = Code(
    "V109",
    "test-samples-uncounted",
    Severity.WARNING,
    "`--test-samples` cannot be checked, because the batch size is unknown.",
    "The batch size is the first axis of the test net's first data layer. A Python layer, or a "
    "data layer from another fork, does not state it in a way that can be read.",
)
