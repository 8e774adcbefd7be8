"""What is wrong with the page that a browser shows, by axe-core and by its width."""

from axe_playwright_python.sync_playwright import Axe


def violations(page):
    """In light and in dark. The page needs scripts on."""
    found = []
    # Text that is fading in has no contrast yet.
    page.evaluate("document.getAnimations().forEach(each => each.cancel())")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        for violation in Axe().run(page).response["violations"]:
            found += [f"{scheme} {violation['id']}: {node['html']}" for node in violation["nodes"]]
    return found


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
