"""Stored settings, once a game has a rules version with other options."""

from dataclasses import replace

import pytest

from app import games
from app.engine.options import Counts, Number
from app.engine.phrase import _
from app.games.evolution import Evolution
from tests.leagues.club import NINE, Club
from tests.web.forms import Page
from tests.world import MASTER, Table

EXTRA = Number("wings", _("Rounds"), 2, 1, 5)


def changed_counts(change):
    return tuple(
        replace(each, numbers=change(each.numbers)) if isinstance(each, Counts) else each
        for each in Evolution.options
    )


NEWER = {
    "one more": (*Evolution.options, EXTRA),
    "one more count": changed_counts(lambda numbers: (EXTRA, *numbers)),
    "one fewer count": changed_counts(lambda numbers: numbers[1:]),
    "none": (),
}


@pytest.fixture(params=NEWER)
def club(small_world, monkeypatch, request):
    """A league with a cancelled game, made before the newer rules came."""
    club = Club(small_world, NINE[:3])
    [club.game_id] = club.next_round()
    Table(small_world, club.game_id).rule("cancel")

    class Newer(Evolution):
        version, options = 2, NEWER[request.param]

        def set_up(self, _options, step):
            return super().set_up({each.name: each.read(None) for each in Evolution.options}, step)

    monkeypatch.setattr(games, "ALL_RULES", (*games.ALL_RULES, Newer()))
    monkeypatch.setitem(games.GAMES, "evolution", games.ALL_RULES[-1])
    return club


@pytest.mark.parametrize("path", ["/games/new?rematch={game_id}", "{path}/settings"])
def test_a_filled_form_can_be_sent(club, path):
    master, path = club.world.signed_in(MASTER), path.format(**vars(club))
    form = Page(master.get(path), path.partition("?")[0])
    assert master.post(form.action, data=form.fields, follow_redirects=False).status_code == 303


def test_the_next_round_has_the_newer_rules(club):
    [game_id] = club.next_round()
    assert club.seen(game_id).game.rules_version == 2
