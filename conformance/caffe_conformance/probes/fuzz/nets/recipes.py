"""For each layer type, a recipe that plans one valid layer."""

from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module

from caffe_conformance.probes.fuzz.nets.recipe import Recipe
from caffe_conformance.probes.layers import caffe, forks
from caffe_conformance.probes.layers.forks import ssd
from caffe_conformance.spec.dialects import Dialect
from caffe_conformance.spec.modules import modules_in

# The recipes of all the base dialects together.
RECIPES: Mapping[str, Recipe] = {
    name: recipe for family in (*modules_in(caffe), ssd) for name, recipe in family.RECIPES.items()
}


@lru_cache(maxsize=256)
def extension_recipes(dialect: Dialect) -> Mapping[str, Recipe]:
    """The recipes of the dialect's bundled extensions, which replace any others of their names."""
    modules = [f"{forks.__name__}.{one.module}" for one in dialect.extensions if one.path is None]
    return {
        name: recipe for module in modules for name, recipe in import_module(module).RECIPES.items()
    }
