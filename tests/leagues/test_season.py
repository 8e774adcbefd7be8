from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import combinations, count
from random import Random
from threading import Barrier

import pytest

from app.engine.refusals import Refusal
from app.service import batches
from app.service.accounts.profile import save_details
from app.service.leagues.corrections import correct
from app.service.leagues.imports import import_results
from app.service.leagues.league_settings import LeagueSettings, amend
from app.service.leagues.members import change_member, enrol, members_of
from app.service.leagues.rounds import start_round
from app.service.notices import mail_choices
from app.service.refusals import BadFields, Conflict
from app.service.starting.new_games import Guest
from app.service.table.own_seat import resign
from app.service.writer import storing
from app.spreadsheets import ResultRow
from tests.leagues.club import NINE, Club, guest
from tests.world import plain_text


def test_a_season_gives_the_standings_that_are_worked_out_here(world):
    places = {3: [10, 5, 2], 4: [4, 3, 2, 1]}
    club, results = Club(world, points_table=[places[3]]), []
    for number in (1, 2, 3):
        first, *others = club.next_round()
        if number == 2:
            resign(world.site, first, club.visitor(first, "B"))
        if number == 3:
            club.rule(first, "person", "C", name="Jef", email="jef@example.org")
        for game in (first, *others):
            # Cautious turns end level, so that only the last table of a round ties for sure.
            seen = club.finish(game, Random(number) if game != others[-1] else None)
            scores = {seen.names[place.seat]: place.score for place in seen.seat_view.result}
            if (number, game) == (2, first):
                scores[seen.names["B"]] = -1
            results.append(scores)
    elsewhere = {"An": 31, "Bert": 31, "Carla": 25, "Kaat": 20}
    rows = [ResultRow(2, "Forum", name.upper(), score) for name, score in elsewhere.items()]
    rows[-1] = rows[-1]._replace(player="Kaat")
    club.do(import_results, rows)
    club.do(import_results, rows)
    club.do(correct, "dirk", -1.5, "Too late")

    points, played = Counter({"Dirk": Fraction(-3, 2)}), Counter()
    for scores in [*results, elsewhere]:
        order = sorted(scores.values(), reverse=True)
        for name, score in scores.items():
            covered = [p for p, s in zip(places[len(order)], order, strict=True) if s == score]
            points[name] += Fraction(sum(covered), len(covered))
            played[name] += 1
    totals = list(points.values())
    expected = [
        (
            1 + sum(other > total for other in totals),
            name,
            played[name],
            round(float(total), 6),
            totals.count(total) > 1,
        )
        for name, total in points.items()
    ]
    assert [row[:5] for row in club.standings()] == sorted(expected)
    assert (len(expected), played["Jef"], played.total()) == (11, 1, 31)
    assert {len(set(scores.values())) == 1 for scores in results} == {True, False}
    assert not club.member("Jef").is_playing


@pytest.mark.parametrize("game", ["evolution", "dam"])
def test_nine_members_meet_nobody_twice_and_each_start_once(small_world, game):
    club = Club(small_world, game=game)
    views = [club.seen(each) for _round in range(3) for each in club.next_round()]
    assert sorted(seen.names[seen.turns.to_move] for seen in views) == NINE
    pairs = {pair for seen in views for pair in combinations(sorted(seen.names.values()), 2)}
    assert len(pairs) == 27


def test_two_games_that_end_at_once_book_their_guest_as_one_member(world, monkeypatch):
    club = Club(world, NINE[:6])
    games = club.next_round()
    for game in games:
        club.rule(game, "person", "A", name="Jef", email="jef@example.org")
        club.pass_turn(game)
        club.pass_turn(game)
    if world.settings.database_url:
        together, book, calls = Barrier(2, timeout=20), storing.book_game, count()

        def book_together(*given):
            if next(calls) < 2:  # Not the second try of the one that finds the league locked.
                together.wait()
            book(*given)

        monkeypatch.setattr(storing, "book_game", book_together)
        monkeypatch.setattr(batches, "_LARGEST_BATCH", 1)  # As in two processes.
    with ThreadPoolExecutor() as pool:
        list(pool.map(club.pass_turn, games))
    assert [each.games for each in club.standings() if "Jef" in each.name] == [2]
    assert sum(each.points for each in club.standings()) == 12


def test_a_round_that_is_asked_for_twice_at_once_starts_once(world):
    club = Club(world, NINE[:6])
    with ThreadPoolExecutor() as pool:
        asked = [pool.submit(club.do, start_round, "", 1) for _tap in range(2)]
    assert {type(each.exception()) for each in asked} == {Conflict, type(None)}
    assert len(world.sql("SELECT id FROM games")) == 2


def test_points_follow_a_member_whose_address_changes_during_the_game(small_world):
    club = Club(small_world, NINE[:3])
    [game] = club.next_round()
    seats = {name: seat for seat, name in club.seen(game).names.items()}
    club.do(change_member, club.member("An").id, name="An", email="new@example.org")
    club.rule(game, "address", seats["Bert"], email="right@example.org")
    club.finish(game)
    assert sorted((each.name, each.games) for each in club.standings()) == [
        (name, 1) for name in NINE[:3]
    ]
    assert [each.email for each in club.do(members_of)[:2]] == [
        "new@example.org",
        "right@example.org",
    ]


def test_a_substitute_does_not_earn_for_a_namesake_and_the_computer_earns_nothing(small_world):
    club = Club(small_world, NINE[:3])
    [game] = club.next_round()
    club.do(enrol, [guest("Jef")])
    club.rule(game, "person", "A", name="Jef", email="other@example.org")
    club.rule(game, "computer", "B")
    stayer = club.finish(game).names["C"]
    assert {each.name for each in club.standings() if each.games} == {"Jef (2)", stayer}


def test_the_result_mail_names_the_points_and_a_new_table_leaves_them_alone(small_world):
    club = Club(small_world, NINE[:2], points_name="eikels", points_table=[[7, 7]])
    club.finish(*club.next_round())
    assert any(", 7 eikels" in plain_text(mail) for mail in small_world.deliver())
    club.do(amend, lambda _now: LeagueSettings("Lente", points_table=[[2, 0]]))
    assert [each.points for each in club.standings()] == [7, 7]


def test_the_result_leads_to_the_standings_by_mail_and_on_its_page(small_world):
    club = Club(small_world, NINE[:2])
    [game_id] = club.next_round()
    club.finish(game_id)
    assert f"{club.path}\n" in plain_text(small_world.deliver()[-1]).replace("\r", "")
    page = small_world.client().get(f"/games/{game_id}").text
    assert f'class="button" href="{club.path}"' in page


def test_a_round_that_cannot_start_says_why_and_starts_nothing(small_world):
    club = Club(small_world)
    with pytest.raises(BadFields, match="not understood"):
        club.do(start_round, "ooit")
    mail_choices.choose(club.site, club.member("Els").person_id, mail=True, invitations=False)
    with pytest.raises(Refusal, match="Els has asked not to be invited"):
        club.next_round()
    with pytest.raises(Refusal, match="cannot be split"):
        Club(small_world, ["An"]).next_round()
    assert small_world.sql("SELECT id FROM games") == []


def test_a_new_name_shows_in_each_league_where_it_is_free(world):
    free, taken = Club(world, ["An"]), Club(world, ["An", "Bert"])
    save_details(world.site, free.member("An").person_id, {"name": "BERT"})
    assert [each.name for each in free.standings()] == ["BERT"]
    assert [each.name for each in taken.standings()] == ["An", "Bert"]


def test_a_league_holds_500_members_and_a_list_is_added_whole_or_not_at_all(small_world):
    club = Club(small_world, ["An"])
    names = [Guest(f"Member {number}") for number in range(500)]
    for refused, why in {
        "at most 500": names,
        "Two players are called": [guest("Bert"), Guest("AN", "other@example.org")],
        "member already": [guest("Bert"), Guest("Bertje", "bert@example.org")],
    }.items():
        with pytest.raises(Refusal, match=refused):
            club.do(enrol, why)
    assert len(club.standings()) == 1
    club.do(enrol, [*names[1:], guest("An"), Guest("member 1", "one@example.org")])
    assert (len(club.standings()), club.member("member 1").is_playing) == (500, True)
