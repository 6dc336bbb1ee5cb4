"""Finding the modules of a package, each of which lists its own part of a table."""

from collections.abc import Iterator
from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def modules_in(package: ModuleType) -> Iterator[ModuleType]:
    """In the order of their names."""
    found = iter_modules(package.__path__, f"{package.__name__}.")
    return (import_module(module.name) for module in found)
