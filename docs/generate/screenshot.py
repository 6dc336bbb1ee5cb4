"""Retakes docs/images/report.png: `python -m docs.generate.screenshot`.

Needs playwright, and chromium on PATH.
"""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

CHECKOUT = Path(__file__).resolve().parents[2]
WIDTH, HEIGHT = 1280, 1080


def retake() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, color_scheme="light")
        tab.goto((CHECKOUT / "reports/compatibility.html").as_uri())
        tab.screenshot(path=CHECKOUT / "docs/images/report.png")


if __name__ == "__main__":
    retake()
