"""A league that imports games, through the API and on its pages."""

from dataclasses import replace

from lxml.html import fromstring

from app.service.leagues.league_settings import LeagueSettings, found
from app.store import league_lines, league_members, leagues
from tests.world import MASTER

FILE = "game,player,score\n1,An,31\n1,Bert,28\n1,Carla,12\n"


class Importer:
    def __init__(self, world):
        self.world, self.site, self.master = world, world.site, world.person(MASTER)
        self.id = found(self.site, self.master, LeagueSettings("Lente"))
        self.path = f"/leagues/{self.id}"

    def post(self, below, key="", **request):
        headers = self.world.auth(MASTER) | ({"Idempotency-Key": key} if key else {})
        return self.world.api.post(f"/api/v1{self.path}/results{below}", headers=headers, **request)

    def send(self, file, key="", **query):
        return self.post("", key, content=file, params=query)

    def book(self, file=FILE):
        """Import a file, and return the source id of its first game."""
        return self.send(file).json()["games"][0]["source_id"]

    def outcomes(self, file, **query):
        answer = self.send(file, **query)
        assert answer.status_code == 200, answer.text
        return [game["outcome"] for game in answer.json()["games"]]

    def lines(self):
        with self.site.database.read() as tx:
            return league_lines.counting(tx, self.id)

    def members(self):
        with self.site.database.read() as tx:
            return {member.name: member for member in league_members.of_league(tx, self.id)}

    def results(self):
        """What counts: each line's name and score."""
        names = {member.id: name for name, member in self.members().items()}
        return [(names[line.member_id], line.score) for line in self.lines()]

    def change(self, **columns):
        with self.site.database.write() as tx:
            leagues.save(tx, replace(leagues.find(tx, self.id), **columns))

    def open(self, below):
        client = self.world.signed_in(MASTER)
        return Form(client, client.get(self.path + below))


class Form:
    """The first form on a page, filled in and sent as a browser would."""

    def __init__(self, client, response):
        self.client, self.response = client, response
        self.page = fromstring(response.text).find(".//main")
        self.text = " ".join(self.page.text_content().split())

    def press(self, label, typed=None, **files):
        button = next(b for b in self.page.iter("button") if label in b.text_content())
        form = next(button.iterancestors("form"))
        data = dict(form.form_values()) | {
            select.name: select.value or "" for select in form.iter("select")
        }
        data |= {area.name: area.value.removeprefix("\n") for area in form.iter("textarea")}
        data |= {button.get("name"): button.get("value")} if button.get("name") else {}
        answer = self.client.post(
            form.action, data=data | (typed or {}), files=files or None, follow_redirects=True
        )
        return Form(self.client, answer)
