"""`make docs`: write docs/NAME.md from each module here that has a `page` function."""

from importlib import import_module
from pathlib import Path

from caffe_conformance.support.files import write_text

for script in sorted(Path(__file__).parent.glob("[a-z]*.py")):
    if page := getattr(import_module(f"docs.generate.{script.stem}"), "page", None):
        write_text(script.parent.with_name(f"{script.stem}.md"), page())
