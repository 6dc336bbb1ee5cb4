"""Fills the templates of the pages, the drawing and the badge, escaping every value."""

import base64
import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from caffe_conformance.files.escape import code_spans, printable_lines

# Each package keeps the templates of its own pages.
_LOADER = FileSystemLoader(
    [Path(__file__).with_name("templates"), *Path(__file__).parents[1].glob("*/render/templates")]
)


def fill(template: str, **values: Any) -> Markup:
    return Markup(_environment().get_template(template).render(values))


def fill_page(template: str, styles: list[str], scripts: list[str], **values: Any) -> str:
    """A page that holds its styles and scripts, under a policy that allows those and no others."""
    style, script = _concatenate(styles), _concatenate(scripts)
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    return str(fill(template, style=style, script=script, policy=policy, **values))


def _concatenate(names: list[str]) -> Markup:
    return Markup("".join(_LOADER.get_source(_environment(), name)[0] for name in names))


def _digest(text: str) -> str:
    if not text:
        return "'none'"
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def _escape_controls(value: object) -> object:
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return printable_lines(str(value)) if is_text else value


def _prose(text: str) -> Markup:
    return Markup().join(
        Markup("<code>{}</code>").format(part) if is_code else part
        for part, is_code in code_spans(printable_lines(text))
    )


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=_LOADER,
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_escape_controls,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["prose"] = _prose
    return environment
