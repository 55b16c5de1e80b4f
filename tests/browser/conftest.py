"""Chromium against the real server, with its live streams and Celery, on the test database.

A test prepares its data through services, as any other does, and then calls `visit`.
"""

import os
import shutil

import pytest
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
#: The shell is the same engine without a window's furniture, at a fraction of the cost.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
#: A graphics card emulated in software is slower than none.
FLAGS = ["--disable-quic", "--disable-gpu", "--disable-gpu-rasterization", "--disable-software-rasterizer"]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def chromium():
    path = next(filter(None, map(shutil.which, [os.environ.get("PIQUET_CHROMIUM", ""), *BROWSERS])), None)
    if path is None:
        reason = "Chromium is not on PATH; install it, or name it in PIQUET_CHROMIUM."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django would take for asynchronous code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, site):
    """Open a path in a browser of its own, signed in as `user`. A script error, a policy violation or a 5xx fails."""
    contexts, faults = [], []

    def open_page(path, user=None, *, phone=False, **options):
        # Animation is dear without a graphics card, and axe would judge colours that are still fading in.
        options = {"reduced_motion": "reduce"} | (PHONE if phone else DESKTOP) | options
        context = chromium.new_context(base_url=site, **options)
        contexts.append(context)
        context.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("response", lambda r: r.status >= 500 and faults.append(f"{r.status} from {r.url}"))
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": site}])
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
