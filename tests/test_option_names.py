"""Advice names a flag on the command line, and a keyword in Python."""

import ast
import re
from dataclasses import fields
from pathlib import Path

import click
import pytest

import caffe_conformance as cc
from caffe_conformance.api.comparing import CompareOptions
from caffe_conformance.api.forwarding import PredictOptions
from caffe_conformance.api.ports import PortOptions
from caffe_conformance.api.scoring import DeployOptions
from caffe_conformance.api.scoring import TestOptions as ScoringOptions
from caffe_conformance.api.settings import NetSettings
from caffe_conformance.cli.main import root
from caffe_conformance.export.exporter import ExportOptions
from caffe_conformance.inference.input_files import InputFiles
from caffe_conformance.spec.option_names import keyword_of, option, options_named

SOURCE = Path(cc.__file__).parent
FLAG = re.compile(r"(?<![\w-])--[a-z]")
# These speak only for commands that have no Python call, or name the flags of another program.
COMMAND_LINE_ONLY = (
    "cli/",
    "harness/",
    "probes/",
    "check/against/",
    "check/render/",
    "spec/findings/codes/",
    "spec/extras.py",
    "spec/option_names.py",
)


def parameters(command):
    return root.get_command(click.Context(root), command).params


def stray_flags(source, known):
    """A flag may stand in a docstring, or alone as an argument of `option` or of its callers."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    pieces = {part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
    return [
        node.value
        for node in nodes
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if FLAG.search(node.value) and node not in docstrings
        if node.value not in known or node in pieces
    ]


def test_no_message_spells_a_flag_out():
    commands = ("check", "accuracy", "forward", "compare", "export", "test")
    known = {flag for command in commands for each in parameters(command) for flag in each.opts}
    assert stray_flags(
        'a = f"give --weights {x}"; option("--wieghts"); option("--map")', known
    ) == [
        "give --weights ",
        "--wieghts",
    ]
    files = {path.relative_to(SOURCE).as_posix(): path for path in SOURCE.rglob("*.py")}
    strays = {
        name: found
        for name, path in files.items()
        if not name.startswith(COMMAND_LINE_ONLY)
        if (found := stray_flags(path.read_text(encoding="utf-8"), known))
    }
    assert not strays


@pytest.mark.parametrize(
    ("command", "records", "positional"),
    [
        ("forward", (InputFiles, PredictOptions), ()),
        ("compare", (InputFiles, PortOptions, CompareOptions), ("port", "output")),
        ("export", (InputFiles, ExportOptions), ("output",)),
        ("test", (PortOptions, DeployOptions, ScoringOptions), ("port", "output")),
    ],
)
def test_every_option_is_the_keyword_that_advice_names(command, records, positional):
    keywords = {field.name for record in (NetSettings, *records) for field in fields(record)}
    for each in parameters(command):
        if each.name not in ("net", "weights", "format_name", *positional):
            assert each.name in keywords
            assert keyword_of(each.opts[0]) == each.name or each.name == "runtimes"


@pytest.mark.parametrize(
    ("arguments", "flag", "keyword"),
    [
        (("--weights",), "--weights", "weights="),
        (("--squeeze", True), "--squeeze", "squeeze=True"),
        (("--level", 1), "--level 1", "level=1"),
        (("--outputs", ["a b", '"']), "--outputs 'a b,\"'", 'outputs=["a b", "\\""]'),
        (("--map", {"--mean": "x"}), "--map --mean=x", 'port_names={"--mean": "x"}'),
        (
            ("--data-shape", {"d": {"a": (1, "W"), "b": (2,)}}),
            "--data-shape d:a=1,W --data-shape d:b=2",
            'data_shapes={"d": {"a": [1, W], "b": [2]}}',
        ),
    ],
)
def test_both_wordings(arguments, flag, keyword):
    assert option(*arguments) == flag
    with options_named(as_keywords=True):
        assert option(*arguments) == keyword
