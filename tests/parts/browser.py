"""The machine's own Chromium, driven by Playwright."""

import pytest
from playwright.sync_api import sync_playwright

from tests.parts.fast import needs_server
from tests.parts.programs import find_program


@pytest.fixture(scope="session")
def browser():
    """From here on an event loop runs in the main thread, where `asyncio.run` would fail."""
    needs_server()
    program = find_program(
        # The same engine without a window's own interface, and so quicker.
        "chromium-headless-shell",
        *("chromium", "chromium-browser", "google-chrome", "Google Chrome"),
        also_in=["/Applications/Google Chrome.app/Contents/MacOS"],
    )
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-quic"]
        )
        yield chromium
        chromium.close()


@pytest.fixture
def phone(browser):
    """Opens pages the size of a phone, each with its own cookies. `options` go to the context."""
    contexts = []

    def open_page(javascript=True, **options):
        handset = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
        context = browser.new_context(java_script_enabled=javascript, **handset | options)
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
