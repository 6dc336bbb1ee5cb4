"""Importing and calling a user's code, and reporting its exceptions without a traceback."""

import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from caffe_conformance.net.layers.shape_rule import Refusal
from caffe_conformance.net.layers.user import caffe_module
from caffe_conformance.spec.contract import Rejected, Unsupported
from caffe_conformance.spec.findings.codes.shapes import USER_LAYER_FAILED
from caffe_conformance.spec.text import counted

# Most published layers are older than Python 3, NumPy 1.24 and PyYAML 6.
_PYTHON_2 = "the code seems to be Python 2: convert it to Python 3, with `//` for whole divisions"
_ADVICE_BY_MESSAGE = {
    r"Missing parentheses in call|inconsistent use of tabs|multiple exception types": _PYTHON_2,
    r"'(xrange|unicode|basestring|cPickle|iteritems|itervalues|has_key)'": _PYTHON_2,
    r"'numpy' has no attribute '(int|float|object)'": "write `int` for `np.int`, and so on",
    r"required positional argument: 'Loader'": "write `yaml.full_load` for `yaml.load`",
    r"from 'caffe_conformance|'caffe' is not a package": "only real pycaffe has that",
    r"^No module named '(?!caffe[.'])": "install the module, or put its folder on PYTHONPATH",
}


class UserCodeFailed(Exception):
    """The message completes a sentence about the file or the layer."""


@contextmanager
def user_code(path: Path) -> Iterator[None]:
    """Meanwhile `import caffe` works, the file's neighbours can be imported, and prints go to
    standard error, since standard output may carry a report."""
    folders = [str(_package_root(path)), str(path.parent)] if path.suffix == ".py" else []
    stand_ins = {"caffe": caffe_module, **caffe_module.SUBMODULES}
    saved_path = sys.path[:]
    real_caffe = {name: sys.modules[name] for name in stand_ins if name in sys.modules}
    sys.path[:0] = folders
    sys.modules.update(stand_ins)
    try:
        with redirect_stdout(sys.stderr):
            yield
    except Unsupported:
        raise
    except (Exception, SystemExit) as error:
        raise UserCodeFailed(_describe(error, path)) from error
    finally:
        for folder in folders:
            if folder in sys.path and sys.path.count(folder) > saved_path.count(folder):
                sys.path.remove(folder)
        for name in stand_ins:
            sys.modules.pop(name, None)
        sys.modules.update(real_caffe)


@contextmanager
def at_set_up(path: Path) -> Iterator[None]:
    try:
        with user_code(path):
            yield
    except UserCodeFailed as error:
        fix = "correct the layer's settings or bottoms, or else its code"
        raise Refusal(USER_LAYER_FAILED, f"cannot be set up: it {error}", fix, "type") from error


@contextmanager
def in_forward_pass(path: Path) -> Iterator[None]:
    try:
        with user_code(path):
            yield
    except UserCodeFailed as error:
        raise Rejected(f"it {error}", reason=USER_LAYER_FAILED.name) from error


def require_one_per_top(returned: object, method: str, tops: int) -> None:
    if not isinstance(returned, list | tuple):
        raise UserCodeFailed(f"must return a list from `{method}`, with one item for each top")
    if len(returned) != tops:
        items = counted(len(returned), "item")
        raise UserCodeFailed(f"has {counted(tops, 'top')}, but `{method}` returns {items}")


def import_file(path: Path) -> ModuleType:
    path = path.resolve()
    package = path.parent.relative_to(_package_root(path)).parts
    # A name of its own, so that a file called `random.py` replaces no module.
    name = ".".join([*package, f"_caffe_layers_{path.stem}"])
    module = sys.modules[name] = ModuleType(name)
    module.__file__, module.__package__ = str(path), ".".join(package)
    with user_code(path):
        # From the source, since cached bytecode can miss an edit made within the same second.
        code = SourceFileLoader(name, str(path)).source_to_code(path.read_bytes(), path)
        exec(code, vars(module))
    return module


def _package_root(path: Path) -> Path:
    return next((up for up in path.parents if not (up / "__init__.py").exists()), path.parent)


def _describe(error: BaseException, path: Path) -> str:
    if isinstance(error, UserCodeFailed):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if Path(frame.filename) == path]
    place = f" at line {lines[-1]} of {path.name}" if lines else ""
    cause = str(error)
    fixes = (fix for sign, fix in _ADVICE_BY_MESSAGE.items() if re.search(sign, cause))
    if advice := next(fixes, None):
        cause = f"{cause.splitlines()[0]}; {advice}"  # NumPy adds paragraphs of history
    return f"raises {type(error).__name__}{place}" + (f": {cause}" if cause else "")
