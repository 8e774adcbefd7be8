"""Choosing a round's tables and game."""

import pytest

from app.service.leagues.members import enrol
from app.service.leagues.own_membership import leave, skip_round
from app.service.leagues.proposals import next_round
from app.service.notices import mail_choices
from tests.leagues.club import NINE, Club, guest
from tests.leagues.round_form import RoundForm
from tests.web.forms import Page, text
from tests.world import MASTER

RANKED = {"Fien": 6, "Els": 5, "Dirk": 4, "Carla": 3, "Bert": 2, "An": 1}


@pytest.fixture
def club(small_world):
    return Club(small_world, NINE[:6])


def orders(club, games):
    return [[seen.names[seat] for seat in seen.turns.order] for seen in map(club.seen, games)]


@pytest.mark.parametrize("game", ["evolution", "dam"])
def test_the_tables_start_as_shown(club, master, game):
    form = RoundForm(club, master)
    shown = form.tables
    assert RoundForm(club, master).tables == shown
    assert orders(club, form.start(game=game)) == shown


def test_two_taps_swap_seats(club, master):
    form = RoundForm(club, master)
    (a, b, c), (d, e, f) = form.tables
    assert f"Where does {a} go?" in form.tap(a).text
    assert form.tap(c, b, f, d, d).tables == [[c, f, a], [d, e, b]]


def test_a_member_is_moved_or_left_out(club, master):
    form = RoundForm(club, master)
    (a, b, c), (d, e, f) = form.tables
    form.tap(a).press(to="1").tap(b).press(to="out").tap(d).press(to="2").tap(c).press(to="2")
    assert orders(club, form.start()) == [[e, f, a], [d, c]]


def test_a_table_of_one_is_refused_and_kept(club, master):
    form = RoundForm(club, master).tap("An").press(to="2")
    tables = form.tables
    form.press(deadline="morgen")
    assert "Evolution is for 2 to 5 players, and table 3 has 1." in form.text
    assert (form.tables, form.fields["deadline"], club.season().games) == (tables, "morgen", [])


def test_seating_by_standings(club, master):
    club.book(RANKED)
    tables = RoundForm(club, master).press(propose="standings").tables
    assert list(map(set, tables)) == [{"Fien", "Els", "Dirk"}, {"Carla", "Bert", "An"}]


def test_a_final_names_who_is_level_and_left_out(club, master):
    club.book(RANKED | {"Bert": 3})
    form = RoundForm(club, master).press(propose="final")
    [finalists] = form.tables
    [left_out] = {"Bert", "Carla"} - set(finalists)
    assert {"Fien", "Els", "Dirk"} < set(finalists)
    assert f"Level with a finalist, but not seated: {left_out}." in form.text


def test_a_final_decides_until_another_round_starts(club, master):
    club.book(RANKED, RANKED)
    [game] = RoundForm(club, master).press(propose="final").start()
    seats = {name: seat for seat, name in club.seen(game).names.items()}
    club.resign(game, seats["Fien"])
    club.finish(game)
    assert (club.seen(game).game.title, club.ranks()["Fien"]) == ("Lente: final", 4)
    club.next_round()
    assert club.ranks()["Fien"] < 4


def test_a_rounds_own_game_leaves_the_league_alone(club, master):
    first, _other = RoundForm(club, master).start(**{"evolution-preset": "long", "rounds": ""})
    game = club.seen(first).game
    assert (sum(game.options["deck"].values()), game.round_limit) == (176, None)
    assert "Long game: twice the cards" in text(master.get(f"/games/{first}/posts"))
    assert RoundForm(club, master).fields["evolution-preset"] != "long"


def test_a_number_typed_by_hand_goes_before_the_long_game(club, master):
    chosen = {"evolution-preset": "long", "evolution.deck.horns": "0"}
    first, _other = RoundForm(club, master).start(**chosen)
    assert sum(club.seen(first).game.options["deck"].values()) == 160


def test_the_long_game_is_kept_as_a_leagues_default(club, master):
    path = f"{club.path}/settings"
    master.post(path, data=Page(master.get(path), path).fields | {"evolution-preset": "long"})
    fields = RoundForm(club, master).fields
    assert (fields["evolution-preset"], fields["evolution.deck.horns"]) == ("long", "8")


def test_a_form_for_a_started_round_says_so(club, master):
    form = RoundForm(club, master).press(deadline="morgen")
    club.next_round()
    assert (form.press().status, len(club.season().games)) == (409, 2)
    assert "Nor was your deadline, “morgen”" in form.text


def test_a_new_member_is_not_passed_over(club, master):
    form = RoundForm(club, master)
    club.do(enrol, [guest("Jef")])
    assert "not seated yet: Jef" in form.press().text
    assert len(form.start()) == 2


@pytest.mark.parametrize(
    ("action", "why"), [((skip_round, True), "An has asked to sit out"), ((leave,), "has left")]
)
def test_a_member_who_drops_out_meanwhile_is_not_seated(club, master, action, why):
    form = RoundForm(club, master)
    action[0](club.site, club.world.person("an@example.org"), club.id, *action[1:])
    assert why in form.press().text
    assert all("An" not in order for order in orders(club, form.start()))


def test_one_who_wants_no_invitations_can_be_left_out(club, master):
    mail_choices.choose(club.site, club.member("An").person_id, mail=True, invitations=False)
    form = RoundForm(club, master)
    assert "An Wants no invitations" in form.text
    assert len(form.tap("An").press(to="out").start()) == 2


@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_time_out_is_pointed_out_until_they_play_again(club, master, is_replaced):
    game, other = club.next_round()
    club.finish(other)
    seat = club.seen(game).turns.to_move
    name = club.seen(game).names[seat]
    club.world.run(hours=49)
    if is_replaced:
        club.rule(game, "computer", seat)
    club.finish(game)
    assert f" {name} let their last game time out." in RoundForm(club, master).text
    club.world.pass_time(minutes=1)
    club.next_round()
    assert club.do(next_round).timed_out == set()


def test_a_time_out_that_ends_the_game_counts(club):
    club.next_round()
    for _turn in range(3):
        club.world.run(hours=49)
    assert len(club.do(next_round).timed_out) == 6


def test_a_switch_of_language_keeps_the_tables(club, master):
    form = RoundForm(club, master).tap("An").press(to="out")
    page = master.post("/language/nl", params={"back": f"{club.path}/round"}, data=form.fields)
    assert (Page(page, "/round").fields["tables"], "Tafel" in page.text) == (
        form.fields["tables"],
        True,
    )


def test_the_api_starts_chosen_tables(club):
    api, path, headers = club.world.api, f"/api/v1{club.path}/rounds", club.world.auth(MASTER)
    proposed = api.get(f"{path}/next", headers=headers).json()
    assert sorted(name for table in proposed["tables"] for name in table) == NINE[:6]
    for tables, why in (([["An", "Zoë"]], "“Zoë”"), ([["An", "an"]], "twice"), ([], "Nobody")):
        assert why in api.post(path, json={"tables": tables}, headers=headers).json()["detail"]
    sent = {"tables": [["els", "An"]], "settings": {"game": "dam"}}
    [game] = api.post(path, json=sent, headers=headers).json()["games"]
    assert (orders(club, [game["id"]]), club.seen(game["id"]).game.game) == ([["Els", "An"]], "dam")
