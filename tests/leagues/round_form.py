"""A round's form, as its game master taps it."""

from tests.web.forms import Page, text


class RoundForm:
    def __init__(self, club, client):
        self._club, self._client, self._path = club, client, f"{club.path}/round"
        self._show(client.get(self._path))

    @property
    def tables(self):
        names = {key: member.name for key, member in self._club.season().members.items()}
        return [[names[key] for key in table.split()] for table in self.fields["tables"].split("|")]

    def press(self, **pressed):
        return self._show(self._client.post(self._path, data=self.fields | pressed))

    def tap(self, *names):
        for name in names:
            self.press(tap=self._club.member(name).id)
        return self

    def start(self, **typed):
        """Start the round, and return its games' ids."""
        assert "has started" in self.press(**typed).text, self.text
        seen = self._club.season()
        return [game.id for game, _names in seen.games if game.league_round == seen.season.rounds]

    def _show(self, response):
        self.status, self.text = response.status_code, text(response)
        self.fields = Page(response, self._path).fields
        return self
