"""A league, as its game master reaches it through the service."""

from dataclasses import replace

from app.game_settings import GameSettings
from app.service.leagues.imports import import_results
from app.service.leagues.league_settings import LeagueSettings, amend, found
from app.service.leagues.members import enrol, members_of
from app.service.leagues.rounds import start_round
from app.service.leagues.standings import season
from app.service.starting.new_games import Guest
from app.service.table.looking import look
from app.service.table.own_seat import resign
from app.service.table.play import play
from app.service.visitors import Visitor
from app.spreadsheets import ResultRow
from tests.web.forms import Page
from tests.world import MASTER, Table

NINE = ["An", "Bert", "Carla", "Dirk", "Els", "Fien", "Gust", "Hilde", "Ief"]


def guest(name):
    return Guest(name, f"{name.lower()}@example.org")


def send(client, path, **typed):
    """Fill in the form at that path, and send it."""
    return client.post(path, data=Page(client.get(path), path).fields | typed)


class Club:
    def __init__(self, world, names=NINE, game="evolution", language="en", **settings):
        self.world, self.site, self.master = world, world.site, world.person(MASTER)
        defaults = GameSettings(game=game, language=language, round_limit=1)
        settings = {"name": "Lente", "defaults": defaults} | settings
        self.id = found(self.site, self.master, LeagueSettings(**settings))
        self.path = f"/leagues/{self.id}"
        self.do(enrol, [guest(name) for name in names])

    def do(self, action, *arguments, **named):
        return action(self.site, self.master, self.id, *arguments, **named)

    def next_round(self):
        return self.do(start_round, "")

    def book(self, *games):
        """Import games, each given as scores by name."""
        for scores in games:
            title = f"Game {len(self.season().all_bookings) + 1}"
            self.do(import_results, [ResultRow(2, title, *each) for each in scores.items()])

    def change(self, **settings):
        self.do(amend, lambda earlier: replace(earlier, **settings))

    def season(self, number=None):
        return season(self.site, self.id, number=number)

    def ranks(self):
        return {row.name: row.rank for row in self.standings()}

    def signed_in(self, name):
        return self.world.signed_in(guest(name).email)

    def member(self, name):
        return next(member for member in self.do(members_of) if member.name == name)

    def standings(self):
        return self.season().standings

    def seen(self, game_id):
        return look(self.site, game_id, Visitor(self.master))

    def rule(self, game_id, *ruling, **answers):
        Table(self.world, game_id).rule(*ruling, **answers)

    def resign(self, game_id, seat):
        resign(self.site, game_id, self.visitor(game_id, seat))

    def visitor(self, game_id, seat):
        [(email,)] = self.world.sql(
            "SELECT email FROM people JOIN seats ON person_id = people.id"
            " WHERE game_id = :game AND seat = :seat",
            game=game_id,
            seat=seat,
        )
        return Visitor(self.world.person(email))

    def pass_turn(self, game_id, chance=None):
        """With `chance` it plays one move, any that is legal."""
        visitor = self.visitor(game_id, self.seen(game_id).turns.to_move)
        seat_view = look(self.site, game_id, visitor).seat_view
        move = chance.choice(seat_view.legal_moves) if chance else "auto"
        play(self.site, game_id, visitor, seat_view.version, [move])

    def finish(self, game_id, chance=None):
        while seat := (seen := self.seen(game_id)).turns.to_move:
            if seat in seen.turns.resigned or seen.levels.get(seat):
                self.world.pass_time(minutes=1)
                self.world.let_computer_play()
            else:
                self.pass_turn(game_id, chance)
        return seen
