"""Resolves the value of `--backend` to a backend class or a command."""

import importlib
import importlib.util
import os
import re
import shlex
import shutil
import sys
import traceback
from collections.abc import Callable, Iterable
from functools import reduce
from importlib.machinery import SourceFileLoader
from importlib.metadata import EntryPoint
from pathlib import Path
from types import ModuleType
from typing import Any

from caffe_conformance.spec.contract import Suite, Unavailable
from caffe_conformance.spec.entry_points import ENTRY_POINT_GROUP, registered
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import suggest

REAL_CAFFE = "caffe"
SPEC_FORMS = "a registered name, file.py:Class, module:Class or exec:COMMAND"
_WITH_PYTHON = re.compile(r"([\w.-]+|.*?:[\w.]+)@(.+)")
_EXEC = "exec:"


def is_command(spec: str) -> bool:
    return spec.startswith(_EXEC)


def command_of(spec: str) -> list[str]:
    """The words of an `exec:` backend, split as a shell would and run without one."""
    try:
        words = shlex.split(spec.removeprefix(_EXEC))
    except ValueError as error:
        raise InputError(f"cannot read the command in `{spec}`: {error}") from error
    if not words:
        raise InputError("`exec:` names no command", hint="write exec:COMMAND")
    return [_program(words[0], spec), *words[1:]]


def split_python(spec: str) -> tuple[str, str | None]:
    """The two parts of BACKEND@PYTHON. A backend file's own path may hold an `@` too."""
    match = None if is_command(spec) else _WITH_PYTHON.fullmatch(spec)
    place, _, member = spec.rpartition(":")
    if not match or ("@" not in member and os.path.isfile(place)):  # noqa: PTH113
        return spec, None
    return match[1], _program(match[2], spec)


def python_variable(name: str) -> str | None:
    """The variable in which a backend that starts its own interpreter looks for that Python."""
    point = registered().get(name)
    if point is None or not point.module.startswith("caffe_backends."):
        return None  # other people's code is never imported into the harness
    return getattr(point.load(), "python_variable", None)


def _program(word: str, spec: str) -> str:
    program = os.path.expanduser(word)  # noqa: PTH111 (Path would drop a leading `./`)
    if shutil.which(program):
        return program
    if Path(program).is_dir():
        raise InputError(f"backend `{spec}`: `{program}` is a folder, not a program")
    if not Path(program).is_file():
        raise InputError(f"backend `{spec}`: no such program `{program}`")
    hint = f"write `./{program}`" if os.access(program, os.X_OK) else "it is not executable"
    raise InputError(f"backend `{spec}`: cannot run `{program}`", hint=hint)


def check_spec(spec: str) -> None:
    """Validate the spec without running any of the backend's code."""
    if is_command(spec):
        command_of(spec)
    else:
        _importer(split_python(spec)[0])


def needs_process(spec: str) -> bool:
    return is_command(spec) or split_python(spec)[1] is not None


def load_backend(spec: str, entry_point: str | None = None) -> object:
    """Create the backend in this process. Raises Unavailable if it says that it cannot run.

    `entry_point` is what the name is registered as in the harness's environment.
    """
    if needs_process(spec):
        raise InputError(f"`{spec}` is a program, and cannot be loaded into this process")
    point = entry_point and EntryPoint(spec, entry_point, ENTRY_POINT_GROUP)
    import_class = point.load if point else _importer(spec)
    try:
        return import_class()()
    except (InputError, Unavailable):
        raise
    except (Exception, SystemExit) as error:
        if isinstance(error, ImportError) and (point or spec in registered()):
            raise Unavailable(f"cannot be imported: {error}") from error
        raise InputError(f"cannot load backend `{spec}`: {summarise(error)}") from error


def fastest_built_in() -> object:
    try:
        return load_backend("cython")
    except Unavailable:
        return load_backend("vectorized")


def package_version(spec: str) -> str | None:
    """The version of the package that registered this name, if one did."""
    point = registered().get(spec)
    return point.dist.version if point and point.dist else None


def methods_of(backend: object) -> list[str]:
    return [suite.method for suite in Suite if callable(getattr(backend, suite.method, None))]


def summarise(error: BaseException) -> str:
    """An exception on one line, with the place in the backend's own file where it arose."""
    text = f"{type(error).__name__}: {error}".removesuffix(": ")
    frames = backend_frames(error)
    if not frames:
        return text
    own = [frame for frame in frames if frame.filename == frames[0].filename][-1]
    return f"{text} ({Path(own.filename).name}, line {own.lineno})"


def backend_frames(error: BaseException) -> list[traceback.FrameSummary]:
    """The traceback without the frames that loaded and called the backend."""
    plumbing = (f"{Path(__file__).parent}{os.sep}", *importlib.__path__, "<frozen ")
    frames = traceback.extract_tb(error.__traceback__)
    return [frame for frame in frames if not frame.filename.startswith(plumbing)]


def _importer(spec: str) -> Callable[[], Any]:
    """A function that imports the backend's class."""
    if spec in registered():
        return registered()[spec].load
    place, _, name = spec.rpartition(":")
    if not place or not name:
        raise _unknown(spec)
    if place.endswith(".py") or os.sep in place:
        path = Path(place).expanduser()
        if not path.is_file():
            raise InputError("no such backend file", path=place)
        return lambda: _member(_import_file(path), name)
    return lambda: _member(_import_module(place), name)


def _unknown(spec: str) -> InputError:
    if spec.rstrip(":").endswith(".py"):
        return InputError(f"`{spec}` names no class", hint=f"write {spec.rstrip(':')}:Class")
    if Path(spec).is_file():
        return InputError(f"unknown backend `{spec}`", hint=f"for a program, write exec:{spec}")
    hint = suggest(spec, registered()) or f"give {SPEC_FORMS}"
    return InputError(f"unknown backend `{spec}`", hint=hint)


def _import_file(path: Path) -> ModuleType:
    _search_first(path.resolve().parent)
    # A unique name, so that an adapter called `random.py` replaces no loaded module.
    loader = SourceFileLoader(f"caffe_conformance_adapter_{path.stem}", str(path.resolve()))
    module_spec = importlib.util.spec_from_file_location(loader.name, loader.path, loader=loader)
    assert module_spec is not None  # it is None only without a loader
    module = sys.modules[loader.name] = importlib.util.module_from_spec(module_spec)
    # Compiled each time: cached bytecode misses an edit that keeps the file's size and second.
    exec(loader.source_to_code(path.read_bytes(), loader.path), vars(module))
    return module


def _import_module(name: str) -> ModuleType:
    _search_first(Path.cwd())
    return importlib.import_module(name)


def _search_first(folder: Path) -> None:
    """Let an adapter import its neighbours, as it could if Python ran it."""
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))


def _member(module: ModuleType, name: str) -> Any:
    try:
        return reduce(getattr, name.split("."), module)
    except AttributeError:
        hint = suggest(name, _backend_classes(module))
        raise InputError(f"no class `{name}`", path=module.__file__, hint=hint) from None


def _backend_classes(module: ModuleType) -> Iterable[str]:
    members = vars(module).items()
    return (name for name, member in members if isinstance(member, type) and methods_of(member))
