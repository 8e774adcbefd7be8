"""All that the journeys know of the markup. Things are found as a person finds them, by name."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

from app.engine.phrase import _
from app.language import Voice


class Visitor:
    """Someone with a browser. Names are given in English and sought in the page's language."""

    def __init__(self, page):
        self.page = page
        self.script_errors = []
        page.on("pageerror", lambda error: self.script_errors.append(error))

    def open(self, link):
        response = self.page.goto(link)
        assert response.ok, self.text()

    def text(self):
        return self.page.inner_text("body")

    def language(self):
        return self.page.get_attribute("html", "lang")

    def fits_the_screen(self):
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return width <= self.page.viewport_size["width"]

    # Signing in

    def ask_for_link(self, email):
        self._follow("Sign in")
        self._field("E-mail address").fill(email)
        self._press("Mail me a link")

    def sign_in(self, link):
        self.open(link)
        self._press("Sign in as {name}", name="")

    def is_signed_in(self):
        return self.page.get_by_role("button", name=self._say("Sign out")).count() > 0

    # The form for a new game

    def fill_in_game(self, game, title, players):
        """`game` is its title on the form, and `players` maps names to addresses."""
        self._follow("New game")
        self.page.get_by_role("radio", name=game).check()
        self._field("Title").fill(title)
        for row, (name, email) in enumerate(players.items()):
            self._field("Name of player {number}", number=row + 1).fill(name)
            self._field("E-mail address").nth(row).fill(email)

    def type_deadline(self, text):
        """Returns the echo."""
        self._field("Deadline").fill(text)
        echo = self.page.get_by_role("status")
        expect(echo).not_to_be_empty()
        return echo.inner_text()

    def start_game(self):
        self._press("Start the game")

    # The table

    def moves(self):
        """What each button would play, in the page's order."""
        return self.page.locator("button[name=move]").evaluate_all("all => all.map(b => b.value)")

    def play(self, move):
        button = self.page.locator(f"button[name=move][value={json.dumps(move)}]").first
        self._reveal(button)
        self.wait_a_moment()
        with self.next_table():
            button.click()

    def wait_a_moment(self):
        """Skip the time in which a button that has just appeared lets a tap pass."""
        self.page.evaluate("document.getAnimations().forEach(each => each.finish())")

    @contextmanager
    def next_table(self):
        """Wait for the answer to a move, whether it comes as a new page or is swapped in."""
        self.page.locator("input[name=version]").evaluate("field => field.dataset.old = ''")
        with self.page.expect_response(lambda response: response.request.method == "POST") as sent:
            yield
        expect(self.page.locator("[data-old]")).to_have_count(0)
        self.page.wait_for_load_state()
        assert sent.value.status < 400, self.text()

    def _reveal(self, button):
        """Open the question or folds around a button, or pick one thing after another."""
        for sheet in button.locator("xpath=ancestor::*[@popover]").all():
            self.page.locator(f".buttons [popovertarget={sheet.get_attribute('id')}]").click()
        folds = button.locator("xpath=ancestor::details[not(@open)]/summary")
        while folds.count():
            folds.first.click()
        for pick in button.locator("xpath=ancestor::form//label[.//input[@type='radio']]").all():
            if button.is_visible():
                break
            if pick.is_visible():
                pick.click()

    # The local mailbox

    def open_mailbox(self):
        self._follow("Mailbox")

    def read_mail(self, to):
        """Open the newest mail to this address, which may still be on its way."""
        mail = self.page.get_by_role("listitem").filter(has_text=to).get_by_role("link")
        for _attempt in range(200):
            if mail.count():
                break
            self.page.reload()
        self._click(mail.first)

    def follow_turn_link(self):
        self._follow("Play your turn")

    def _say(self, english, **gaps):
        return Voice(self.language()).say(_(english, **gaps)).strip()

    def _field(self, label, **gaps):
        return self.page.get_by_label(self._say(label, **gaps))

    def _follow(self, name):
        self._click(self.page.get_by_role("link", name=self._say(name)).first)

    def _press(self, name, /, **gaps):
        self._click(self.page.get_by_role("button", name=self._say(name, **gaps)).first)

    def _click(self, control):
        with self.page.expect_navigation() as navigation:
            control.click()
        assert navigation.value.ok, self.text()
