"""Checks that every page must pass."""

import os
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

_SERIOUS_FAULTS = """async () => {
  // A rule's impact is fixed, so the milder ones need not run.
  const mild = axe._audit.rules.filter((rule) => ["minor", "moderate"].includes(rule.impact));
  const {violations} = await axe.run({
    rules: Object.fromEntries(mild.map((rule) => [rule.id, {enabled: false}])),
    resultTypes: ["violations"],
    selectors: false,
    preload: false,  // It would fetch the style sheets again, by means that the page's policy forbids.
  });
  return violations.map((violation) => [violation.id, violation.nodes[0].html]);
}"""


def check_page(page, name):
    """No serious fault of accessibility, and no sideways scrolling. PIQUET_SCREENSHOTS names a folder for pictures."""
    page.wait_for_load_state()
    if folder := os.environ.get("PIQUET_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}-{page.viewport_size['width']}.png", full_page=True)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    faults = page.evaluate(_SERIOUS_FAULTS)
    assert not faults, f"{name}: {faults}"
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], name
