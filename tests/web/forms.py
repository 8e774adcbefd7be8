"""Reading a page as a visitor does, whatever its looks."""

from html.parser import HTMLParser


class Page(HTMLParser):
    """The text, and what the form that is sent to `action` holds."""

    def __init__(self, response, action=""):
        super().__init__()
        self.text, self.fields, self.moves, self.action = "", {}, [], None
        self._wanted, self._inside, self._select = action, False, None
        self.feed(response.text)
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name"), given.get("value")
        if tag == "form":
            self._inside = given.get("action", "").partition("?")[0].endswith(self._wanted)
            self.action = given.get("action") if self._inside else self.action
        if not self._inside:
            return
        if tag == "select":
            self._select = name
        elif tag == "option" and self._select:
            if "selected" in given or self._select not in self.fields:
                self.fields[self._select] = value
        elif tag == "button" and name == "move":
            self.moves.append(value)
        elif tag == "input" and given.get("type") not in ("radio", "checkbox"):
            self.fields[name] = value or ""
        elif tag == "input" and "checked" in given:
            self.fields[name] = value or "on"

    def handle_endtag(self, tag):
        if tag == "select":
            self._select = None

    def handle_data(self, data):
        self.text += data


def text(response):
    return Page(response).text


def press(client, response, move):
    page = Page(response, "/moves")
    assert move in page.moves
    return client.post(page.action, data=page.fields | {"move": move})
