"""Checks that every page must pass."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe


def check_page(page, name):
    """No serious fault of accessibility, and no sideways scrolling. PIQUET_SCREENSHOTS names a folder for pictures."""
    if folder := os.environ.get("PIQUET_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}-{page.viewport_size['width']}.png", full_page=True)
    # Preloading would fetch the style sheets again, by means that the page's policy forbids.
    violations = (
        Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    )
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == [], name
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], name
