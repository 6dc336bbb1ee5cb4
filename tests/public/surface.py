"""Lists what the installed package promises, as facts that a later release may only add to.

Freeze a release with `python tests/public/surface.py`, which writes releases/VERSION/.
"""

import dataclasses
import inspect
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click

import caffe_conformance
from caffe_conformance import testing
from caffe_conformance.cli.main import root

HERE = Path(__file__).resolve().parent
RELEASES = HERE / "releases"
LENET = HERE.parent.parent / "examples" / "lenet"
FIRST_CASES = RELEASES / "0.1.0" / "cases"


def command(*arguments, cwd=None):
    return subprocess.run(
        [sys.executable, "-m", "caffe_conformance", *map(str, arguments)],
        cwd=cwd,
        capture_output=True,
        text=True,
        check=False,
    )


def exports():
    for module in (caffe_conformance, testing):
        for name in module.__all__:
            yield f"{module.__name__}.{name}", getattr(module, name)


def parameters_of(value):
    try:
        return list(inspect.signature(value).parameters.values())
    except (TypeError, ValueError):  # a constant, or an exception with no constructor of its own
        return []


def python_facts():
    for name, value in exports():
        yield name
        for position, parameter in enumerate(parameters_of(value)):
            if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
                yield f"{name}: position {position} is {parameter.name}"
            if parameter.kind in (parameter.KEYWORD_ONLY, parameter.POSITIONAL_OR_KEYWORD):
                yield f"{name}: keyword {parameter.name}"
            if parameter.default is not parameter.empty:
                yield f"{name}: {parameter.name} defaults to {parameter.default!r}"
        if dataclasses.is_dataclass(value):
            yield from (f"{name}: field {field.name}" for field in dataclasses.fields(value))
        if isinstance(value, type):
            builtin = (base for base in value.__mro__ if base.__module__ == "builtins")
            yield from (f"{name}: is a {base.__name__}" for base in builtin)
            yield from (f"{name}: member {each}" for each in dir(value) if each[0] != "_")


def commands(group=root, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        member = group.get_command(context, name)
        if isinstance(member, click.Group):
            yield from commands(member, (*path, name))
        else:
            yield " ".join((*path, name)), member


def command_facts():
    for name, member in commands():
        yield name
        arguments = [each for each in member.params if isinstance(each, click.Argument)]
        for position, argument in enumerate(arguments):
            yield f"{name}: argument {position}"
            if argument.nargs < 0:
                yield f"{name}: argument {position} repeats"
        for option in (each for each in member.params if isinstance(each, click.Option)):
            for flag in option.opts:
                yield f"{name} {flag}: {'a switch' if option.is_flag else 'takes a value'}"
                if option.multiple:
                    yield f"{name} {flag}: repeats"
                for choice in getattr(option.type, "choices", ()):
                    yield f"{name} {flag}: accepts {choice}"


def required():
    """What each function and command cannot do without. A later release may only ask for less."""
    needs = {}
    for name, value in exports():
        needs[name] = [
            each.name
            for each in parameters_of(value)
            if each.default is each.empty
            and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        ]
    for name, member in commands():
        arguments = [each for each in member.params if isinstance(each, click.Argument)]
        needs[name] = [
            f"argument {arguments.index(each)}" if each in arguments else each.opts[-1]
            for each in member.params
            if each.required
        ]
    return needs


def key_paths(value, path):
    """Every key of a JSON document, with `[]` for the items of a list."""
    if isinstance(value, dict):
        for key, member in value.items():
            yield f"{path}.{key}"
            yield from key_paths(member, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from key_paths(item, f"{path}[]")


def id_facts(run):
    listed = json.loads(run("cases", "list", "--slow", "--format", "json").stdout)
    for case in listed["cases"]:
        yield f"case {case['id']}"
        yield from (f"clause {clause}" for clause in case["clauses"])
        yield from (f"tag {tag}" for tag in case["tags"])
    findings = re.findall(r"^\s*([A-Z]\d+)\s+\w+\s+(\S+)", run("explain").stdout, re.MULTILINE)
    yield from (f"finding {code} {name}" for code, name in findings)


def document_facts(run, folder):
    net, cases = LENET / "lenet.prototxt", ("--cases", FIRST_CASES)
    weights = ("--weights", LENET / "lenet.caffemodel", "--data-shape", "mnist=1,28,28")
    scores = (LENET / "scores.npy", LENET / "labels.npy")
    lrn = LENET.parent / "lrn.prototxt"
    wrong = f"exec:{shlex.join([sys.executable, str(HERE / 'program.py')])}"
    (folder / "refused.prototxt").write_text('layer { name: "a" type: "Relu" bottom: "b" }')
    documents = [
        ("run", ("--backend", "reference", "--backend", wrong, *cases)),
        ("report", (FIRST_CASES.with_name("report.json"),)),
        ("check", (net, *weights, "--notes")),
        ("check", (folder / "refused.prototxt",)),
        ("check", (net, lrn)),
        ("compare", (lrn, "--against", "reference")),
        ("compare", (lrn, "--against", f"{HERE / 'program.py'}:Doubled")),
        ("accuracy", (*scores, "--per-class", "--batch-size", 300, "--iterations", 50)),
        ("fuzz", ("--backend", "vectorized", "--examples", 3)),
        ("fuzz", ("--backend", "numpy-argmax", "--examples", 30, "--seconds", 60)),
        ("backends identify", ("vectorized",)),
        ("cases list", cases),
        ("cases mutants", (*cases, "--suite", "accuracy")),
        ("backends list", ()),
    ]
    yield from keys_printed(run, folder, documents)
    for line in (folder / "requests.jsonl").read_text().splitlines():
        request = json.loads(line)
        yield from key_paths(request, f"protocol {request['method']}: ")


def later_document_facts(run, folder):
    """The documents that came after the first release. They need the `onnx` extra."""
    (folder / "net.prototxt").write_text(
        """layer { name: "x" type: "DummyData" top: "x" top: "label"
                   dummy_data_param { shape { dim: [2, 3] } shape { dim: 2 } } }
           layer { name: "accuracy" type: "Accuracy" bottom: "x" bottom: "label" top: "y" }"""
    )
    lenet = (LENET / "lenet.prototxt", "--weights", LENET / "lenet.caffemodel")
    documents = [
        ("export", (*lenet, "--data-shape", "mnist=1,28,28", "-o", "lenet.onnx")),
        ("forward", (LENET.parent / "lrn.prototxt",)),
        ("test", ("net.prototxt", "--iterations", 2)),
    ]
    yield from keys_printed(run, folder, documents)


def keys_printed(run, folder, documents):
    for name, arguments in documents:
        done = run(*name.split(), *arguments, "--format", "json", cwd=folder)
        assert done.stdout, f"{name}: {done.stderr}"
        yield from key_paths(json.loads(done.stdout), f"{name}: ")


def freeze(folder):
    """The stored files start from the first release's cases: add a case for each new key."""
    if (folder / "surface.json").exists():
        sys.exit(f"{folder.name} is already frozen: raise the version, or delete {folder}")
    folder.mkdir(exist_ok=True)
    if not (folder / "cases").exists():
        shutil.copytree(FIRST_CASES, folder / "cases")
    os.chdir(folder)
    run = ("run", "--cases", "cases", "--backend", "reference", "--backend", "numpy-argmax")
    command(*run, "--write-known-failures", "known-failures.yaml")
    command(*run, "--known-failures", "known-failures.yaml", "-o", "report.json")
    with tempfile.TemporaryDirectory() as scratch:
        facts = {
            "python": python_facts(),
            "commands": command_facts(),
            "ids": id_facts(command),
            "documents": document_facts(command, Path(scratch)),
            "later documents": later_document_facts(command, Path(scratch)),
        }
        surface = {kind: sorted(set(each)) for kind, each in facts.items()}
    surface["required"] = required()
    Path("surface.json").write_text(json.dumps(surface, indent=0) + "\n")


if __name__ == "__main__":
    freeze(RELEASES / command("--version").stdout.split()[-1])
