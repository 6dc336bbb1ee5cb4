"""Every layer type has all of its parts. A failure names the parts that a type still lacks."""

from functools import cache
from importlib import import_module

import pytest

from caffe_backends.reference.layers import functions_for
from caffe_conformance.export.converter.layers import converters_for
from caffe_conformance.files.prototxt import parse_net
from caffe_conformance.files.schema import message_class
from caffe_conformance.harness.library.case import Values
from caffe_conformance.harness.library.load import load_cases
from caffe_conformance.harness.library.specification import load_clauses
from caffe_conformance.inference.engine.outputs import is_evaluation
from caffe_conformance.net.layers.registry import LAYER_TYPES, extension_types, registry_for
from caffe_conformance.probes.fuzz.nets.generate import generated_types
from caffe_conformance.probes.fuzz.nets.recipes import extension_recipes
from caffe_conformance.probes.layers import forks
from caffe_conformance.probes.mutants.catalog import mutants
from caffe_conformance.spec.contract import Suite
from caffe_conformance.spec.dialects import CAFFE_1_0, DIALECTS
from caffe_conformance.spec.extensions import EXTENSIONS

FORWARD_PARTS = {"function", "ONNX form", "layers clause", "layers case", "layers mutant"}
# The parts that a type lacks on purpose. The caller supplies the tops of sources.
EXEMPT = {
    **dict.fromkeys(("Input", "Data", "DummyData", "HDF5Data"), FORWARD_PARTS),
    **dict.fromkeys(("ImageData", "MemoryData", "WindowData"), FORWARD_PARTS),
    "AnnotatedData": FORWARD_PARTS | {"recipe"},  # no generated net can describe its source
    "VideoData": FORWARD_PARTS | {"recipe"},
    "HDF5Output": FORWARD_PARTS | {"recipe", "nets mutant"},  # it writes a file
    "MultiBoxLoss": FORWARD_PARTS,  # only training uses it
    "Silence": {"nets mutant", "layers mutant"},  # it has no top
}


def all_types():
    """Each type with a dialect that has it. A Python layer is the user's own code."""
    for name in LAYER_TYPES.keys() - {"Python"}:
        yield name, next(one for one in DIALECTS.values() if name in registry_for(one))
    for extension in EXTENSIONS.values():
        yield from ((name, CAFFE_1_0.extended(extension)) for name in extension_types(extension))


@cache
def types_with_a_case(suite, dialect):
    requests = (
        case.request(dialect.name)
        for case in load_cases()
        if case.suite is suite
        and dialect.name in case.expectations
        and isinstance(case.expectations[dialect.name].expected, Values)
    )
    nets = (parse_net(request.prototxt, dialect) for request in requests)
    return {layer.message.type for net in nets for layer in net.layers}


def parts_of(name, dialect):
    """Whether the type has each part. An extension's type needs parts of that extension's own."""
    kind = registry_for(dialect)[name]
    fields = message_class("LayerParameter", dialect).DESCRIPTOR.fields_by_name
    extension = dialect.extensions[0].name if dialect.extensions else None
    parts = {
        "schema": all(block in fields for block in kind.blocks),
        "function": name in functions_for(dialect),
        "ONNX form": is_evaluation(kind) or name in converters_for(dialect),
        "recipe": name in (extension_recipes if extension else generated_types)(dialect),
    }
    for suite in (Suite.NETS, Suite.LAYERS):
        clauses = [
            c for c in load_clauses().values() if (c.suite, c.extension) == (suite, extension)
        ]
        own = [m for m in mutants() if m.suite is suite and dialect.name in m.dialects]
        parts[f"{suite} clause"] = any(name in clause.layers for clause in clauses)
        parts[f"{suite} case"] = name in types_with_a_case(suite, dialect)
        parts[f"{suite} mutant"] = any(name in mutant.layers for mutant in own)
    # A type that keeps its bottom's shape has no size to get wrong.
    parts["nets mutant"] |= kind.keeps_shape
    return parts


def test_every_layer_type_has_all_its_parts():
    lacking = {
        f"{name} in {dialect.name}": absent
        for name, dialect in all_types()
        if (
            absent := {part for part, has in parts_of(name, dialect).items() if not has}
            - EXEMPT.get(name, set())
        )
    }
    assert not lacking, "\n".join(
        f"{who} lacks: {', '.join(sorted(lacking[who]))}" for who in sorted(lacking)
    )


def test_clauses_and_mutants_name_only_types_that_exist():
    names = {name for name, _ in all_types()}
    assert {name for one in (*load_clauses().values(), *mutants()) for name in one.layers} <= names


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_every_extension_has_a_layer_that_identifies_it(extension):
    assert import_module(f"{forks.__name__}.{EXTENSIONS[extension].module}").IDENTIFYING_LAYER
