"""Working the desk as its game master does."""

import re

from tests.web.forms import Page
from tests.world import MASTER, address, links


class Master:
    def __init__(self, table):
        self.client = table.world.signed_in(MASTER)
        self.path = f"/games/{table.id}/desk"

    def desk(self):
        return self.client.get(self.path)

    def offers(self):
        return re.findall(rf'href="{self.path}/(.*?)"', self.desk().text)

    def form(self, ruling):
        assert ruling in self.offers()
        return self.client.get(f"{self.path}/{ruling}")

    def send(self, form, **typed):
        page = Page(form, form.url.path)
        return self.client.post(page.action, data=page.fields | typed)

    def rule(self, ruling, reason="As agreed", **typed):
        response = self.send(self.form(ruling), reason=reason, **typed)
        if "when" in typed or "moves" in typed:
            response = self.send(response, **typed)
        assert (response.status_code, response.url.path) == (200, self.path), Page(response).text
        return response


def seat_link(world, seat):
    world.deliver()
    return links(world.smtp.to(address(seat))[-1])[0]
