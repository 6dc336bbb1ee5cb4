"""What all public calls share: their keywords, their warnings and their documents."""

import json
import math
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from functools import wraps
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any, ParamSpec, TypeAlias, TypeVar

from caffe_conformance.files.overwriting import one_job
from caffe_conformance.files.pipes import pipes_remembered
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.option_names import keyword_of, option, options_named
from caffe_conformance.spec.warning_log import warning_log

File: TypeAlias = str | PathLike[str]
Document: TypeAlias = dict[str, Any]

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def like_a_command(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """No output replaces an input, advice names keywords, and warnings are Python's."""

    @wraps(function)
    def call(*arguments: _Arguments.args, **keywords: _Arguments.kwargs) -> _Result:
        with warning_log() as log, pipes_remembered(), one_job(), options_named(as_keywords=True):
            try:
                return function(*arguments, **keywords)
            finally:
                for warning in log:
                    warnings.warn(str(warning), stacklevel=2)

    return call


def document_of(render: Callable[[], str]) -> Document:
    """Made from the command's own JSON, so that the two cannot differ."""
    with options_named(as_keywords=False):
        document: Document = json.loads(render())
    return document


def take(record: Callable[..., _Result], keywords: dict[str, Any]) -> _Result:
    """A dataclass made from those keywords that are its fields, which leave `keywords`."""
    names = [field.name for field in fields(record)]  # type: ignore[arg-type]
    return record(**{name: keywords.pop(name) for name in names if name in keywords})


def several(given: Any) -> tuple[Any, ...]:
    """One name, file or class stands for a list of one."""
    return (given,) if isinstance(given, str | PathLike | type) else tuple(given or ())


def path_of(file: File | None) -> Path | None:
    return None if file is None else Path(file)


def by_name(flag: str, given: Mapping[str, Any] | None) -> dict[str, Any]:
    if given is not None and not isinstance(given, Mapping):
        raise InputError(f"`{keyword_of(flag)}` must be a mapping by name, as in {{'data': ...}}")
    return dict(given or {})


def require_number(
    flag: str, value: Any, least: float, most: float = math.inf, *, whole: bool = False
) -> None:
    """None stands for an option that was left out."""
    is_number = isinstance(value, Integral if whole else Real) and math.isfinite(value)
    if value is not None and not (is_number and least <= value <= most):
        limits = f"from {least:,} to {most:,}" if most < math.inf else f"of at least {least}"
        raise InputError(f"{option(flag)} must be a {'whole ' * whole}number {limits}")


def require_choice(flag: str, value: Any, choices: Sequence[str]) -> None:
    if value not in choices:
        raise InputError(f"{option(flag)} must be one of {', '.join(choices)}, not `{value}`")
