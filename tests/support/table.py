"""Playing at the table in a browser, as a person would: by clicking, tapping or typing."""

import itertools
import re
import time
from contextlib import suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeout

#: The smallest screens that the table must fit.
PHONES = [{"width": 360, "height": 640}, {"width": 375, "height": 553}]

_STEP = """() => {
  const table = document.getElementById("table");
  if (table?.dataset.status === "closed") return {over: true};
  if (!table) return {};
  const turn = table.querySelector(".turn.mine");
  const step = table.querySelector("[data-do=sit]") ? "sit" : turn?.dataset.step;
  return {step, least: turn?.dataset.least, number: table.dataset.number, touch: "ontouchstart" in window};
}"""
_MOVED = """([number, step]) => {
  const table = document.getElementById("table");
  if (step === "sit") return !table.querySelector("[data-do=sit]");
  return table.dataset.number !== number || table.dataset.status !== "playing" || table.querySelector("[data-sending]");
}"""
_CENTRES = """(selector) => [...document.querySelectorAll(selector)].map((element) => {
  element.scrollIntoView({block: "nearest"});
  const box = element.getBoundingClientRect();
  return [box.x + 12, box.y + box.height / 2];
})"""
_OUT_OF_VIEW = """() => {
  const wanted = ".seat, .clock, .total, .hand .card, .prompt b, .trick .card, .remark, .notice, "
    + ".felt :is(a, button, select, summary)";
  const stepper = document.querySelector(".stepper")?.getBoundingClientRect();
  const floor = stepper?.left === 0 ? stepper.top : innerHeight;
  return [...document.querySelectorAll(wanted)].filter((element) => {
    const box = element.getBoundingClientRect();
    const frame = (element.closest(".middle") ?? element.closest(".felt")).getBoundingClientRect();
    const isAbove = box.top < frame.top - 1, isBelow = box.bottom > Math.min(frame.bottom, floor - scrollY) + 1;
    return element.checkVisibility() && (isAbove || isBelow || box.left < 0 || box.right > innerWidth);
  }).map((element) => element.outerHTML.slice(0, 120));
}"""


def without_phrasebook(page):
    """A table's page, less the names of the whole pack, which every reader is sent alike."""
    return re.sub(r'<script id="phrasebook".*?</script>', "", page)


def assert_fits(page, name):
    """The hands, both clocks and scores, the prompt, the trick and every offered action are in view, unscrolled."""
    assert page.evaluate(_OUT_OF_VIEW) == [], name


def play_to_end(*pages, until=None, keyboard=False, seconds=240):
    """Move on each page in turn until all show the game as over, or `until()` holds."""
    deadline, over = time.monotonic() + seconds, set()
    turns, idle = itertools.cycle(pages), 0
    while not (until() if until else len(over) == len(pages)):
        assert time.monotonic() < deadline, pages[0].locator(".felt").inner_text()
        page = next(turns)
        now = page.evaluate(_STEP)
        if now.get("over"):
            over.add(page)
        if now.get("step"):
            _make_move(page, now, keyboard)
            idle = 0
        elif (idle := idle + 1) % len(pages) == 0:
            # The poll's interval. Asking costs more than the server's work does, so it grows as a wait goes on.
            time.sleep(min(0.015 * idle, 0.1))


def _make_move(page, now, keyboard):
    """Sit down, or make the simplest legal move."""
    (_type_move if keyboard else _point_move)(page, now)
    # A step with no choice may have played itself meanwhile; the caller looks again either way.
    with suppress(PlaywrightTimeout):
        page.wait_for_function(_MOVED, arg=[now["number"], now["step"]], polling=15, timeout=3000)


def _point_move(page, now):
    def press(selector, count=1):
        for x, y in page.evaluate(_CENTRES, selector)[:count]:
            (page.touchscreen.tap if now["touch"] else page.mouse.click)(x, y)

    free = "#move .slot input:enabled:not(:checked)"
    if now["step"] == "exchange":
        press(free, max(int(now["least"]), 1) - page.locator("#move :checked").count())
    if now["step"] == "play" and not now["touch"]:
        press("#move .slot input:enabled")
        return
    if now["step"] == "play":
        press(free)
    if now["touch"]:
        press(".prompt b")  # Or two moves in quick succession would be one double tap.
    press("#confirm")


def _type_move(page, now):
    target = "#confirm" if now["step"] in ("sit", "pique") else "#move input"
    for tabs in itertools.count():
        assert tabs < 80, f"Tab does not reach {target}."
        if page.evaluate("(target) => document.activeElement.matches(target)", target):
            break
        if page.evaluate(_STEP) != now:
            return  # The step has played itself.
        page.keyboard.press("Tab")
    if now["step"] == "exchange":
        for _ in range(max(int(now["least"]), 1)):
            page.keyboard.press("Space")
            page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
