"""U1xx: shapes that the files do not fix."""

from caffe_conformance.spec.findings.finding import Code, Severity

DATA_SHAPE_NEEDED = Code(
    "U101",
    "data-shape-needed",
    Severity.NOTE,
    "A data layer's shapes depend on its data.",
    "Caffe learns the size of a sample by opening the data source, which `check` could not do. "
    "What the prototxt fixes is used, and the other sizes stay unknown, as does whether the net "
    "loads. `--data-shape LAYER=C,H,W` gives one stored sample's shape, before any crop. For "
    "HDF5Data give each top: `--data-shape LAYER:TOP=C,H,W`.",
)
PYTHON_LAYER = Code(
    "U102",
    "python-layer",
    Severity.WARNING,
    "A Python layer needs its module, and decides its own shapes.",
    "Caffe loads the net only if it was built with WITH_PYTHON_LAYER and can import the module. "
    "The module is imported here only if you name its file with `--layers`; without that, `check` "
    "cannot tell whether the net loads. Other runtimes need the layer rewritten. "
    "`--input-shape BLOB=N,C,H,W` supplies a top's shape for the layers after.",
)
ASSUMED_SETTINGS = Code(
    "U103",
    "assumed-settings",
    Severity.WARNING,
    "A built-in Python layer has settings that live outside the net.",
    "Faster R-CNN's `rpn.proposal_layer` takes its limits from the application's configuration, "
    "so the prototxt does not tell how many regions it keeps. The defaults of py-faster-rcnn are "
    "assumed. Add the application's values to `param_str`, where the original code ignores them; "
    "once all four are there, the warning goes. If you have changed the module's code, name your "
    "file with `--layers`. Caffe itself still needs WITH_PYTHON_LAYER and the module.",
)
