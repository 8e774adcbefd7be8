"""What a browser shows without scrolling, in figures."""

PHONE = {"width": 390, "height": 720}
LAPTOP = {"width": 1366, "height": 768}

_ROOM = """selector => {
  const boxes = [...document.querySelectorAll(selector)]
    .filter(each => each.checkVisibility({visibilityProperty: true}))
    .map(each => each.getBoundingClientRect());
  if (!boxes.length) throw new Error(`Nothing shows for ${selector}`);
  const bottom = document.querySelector(".actions")?.getBoundingClientRect().top ?? innerHeight;
  return {
    spare: Math.min(...boxes.map(box => (box.top < 0 ? box.top : bottom - box.bottom))),
    height: Math.max(...boxes.map(box => box.bottom)) - Math.min(...boxes.map(box => box.top)),
    screen: bottom,
  };
}"""


def spare_room(page, selector):
    """The pixels between these things and the bar. Below zero, some of them are out of view."""
    return page.evaluate(_ROOM, selector)["spare"]


def screens(page, selector):
    """How many times the height above the bar these things take together."""
    room = page.evaluate(_ROOM, selector)
    return room["height"] / room["screen"]


def page_screens(page):
    return page.evaluate("document.documentElement.scrollHeight / innerHeight")


def overflowing_buttons(page):
    return page.locator("#board button:visible:not(.dam-piece)").evaluate_all(
        "all => all.filter(b => b.scrollWidth > b.clientWidth + 2).map(b => b.innerText)"
    )


def words(text):
    return len(text.split())
