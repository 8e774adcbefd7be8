from app.service.accounts.people import name_game_master
from app.service.leagues.corrections import correct
from app.service.leagues.imports import import_results
from app.service.leagues.members import enrol
from app.service.leagues.standings import season
from app.service.starting.new_games import Guest
from app.spreadsheets import ResultRow
from app.store import people
from tests.leagues.club import send
from tests.leagues.importing import Form
from tests.web.forms import Page, text

FORMS = ["settings", "members", "masters", "correction", "round", "message", "close"]


def test_founding_marks_every_mistake_and_a_double_tap_founds_one_league(small_world, master):
    form = Page(master.get("/leagues/new"), "/new").fields
    bad = {"name": " ", "points_table": "10, 7,5, 3", "turn_limit": "lang", "rounds": "x"}
    refused = master.post("/leagues/new", data=form | bad)
    assert (refused.status_code, refused.text.count('aria-invalid="true"')) == (422, 4)
    assert "10, 7,5, 3</textarea>" in refused.text
    form |= {"name": "Lente", "points_table": "10, 6, 3,5, 1", "game": "dam", "rounds": "7"}
    for _tap in range(2):
        master.post("/leagues/new", data=form)
    [(league,)] = small_world.sql("SELECT id FROM leagues")
    assert f'href="/leagues/{league}"' in master.get("/").text
    assert "10 6 3.5 1</textarea>" in master.get(f"/leagues/{league}/settings").text
    send(master, f"/leagues/{league}/settings", points_name="eikels")
    saved = season(small_world.site, league).league
    assert (saved.points_name, saved.defaults["game"]) == ("eikels", "dam")


def test_a_single_game_starts_from_the_defaults_and_its_rematch_stays_in_the_league(club, master):
    form = Page(master.get(f"/games/new?league={club.id}"), "/games/new").fields
    assert (form["league"], form["rounds"]) == (club.id, "1")
    for row, name in enumerate(["An", "Jef"]):
        form |= {f"players.{row}.name": name, f"players.{row}.email": f"{name}@example.org"}
    game = master.post("/games/new", data=form).url.path.rpartition("/")[2]
    club.finish(game)
    assert {each.name for each in club.standings() if each.games} == {"An", "Jef"}
    assert Page(master.get(f"/games/new?rematch={game}"), "/new").fields["league"] == club.id


def test_a_round_echoes_its_deadline_and_a_double_tap_starts_one(club, master):
    path = f"{club.path}/round"
    assert send(master, path, deadline="ooit").status_code == 422
    echo = send(master, path, deadline="over 2 uur")
    assert "Sunday 20 March 2022 at 15:00" in text(echo)
    club.world.pass_time(hours=3)
    echo = master.post(path, data=Page(echo, path).fields)
    assert "Sunday 20 March 2022 at 18:00" in text(echo)
    club.world.pass_time(hours=1)
    for _tap in range(2):
        assert "Round 1 has started" in text(master.post(path, data=Page(echo, path).fields))
    [(game, _names)] = season(club.site, club.id).games
    assert (game.title, game.deadline.hour) == ("Lente: round 1, table 1", 17)


def test_members_are_pasted_changed_and_sit_out(club, master):
    refused = send(master, f"{club.path}/members", members="Dirk <dirk@example.org>\nEls <els>")
    assert "Line 2" in text(refused)
    assert "Dirk <dirk@example.org>" in text(refused)
    Form(
        master, send(master, f"{club.path}/members", members="Dirk <dirk@example.org>\nEls")
    ).press("Add")
    assert "At a table of 4" in text(master.get(f"{club.path}/round"))
    path = f"{club.path}/members/{club.member('Els').id}"
    assert "needs an e-mail address" in text(send(master, path, plays="on"))
    assert "Two players are called" in text(send(master, path, name="an"))
    send(master, path, name="Elsje", email="els@example.org", plays="on")
    assert "At a table of 5" in text(master.get(f"{club.path}/round"))


def test_a_correction_is_booked_once_and_shown_with_its_reason(club, master):
    path = f"{club.path}/correction"
    assert send(master, path, points="veel").text.count('aria-invalid="true"') == 3
    form = Page(master.get(path), path).fields | {
        "member": "An",
        "points": "-1,5",
        "reason": "Late",
    }
    for _tap in range(2):
        shown = text(master.post(path, data=form))
    assert "Correction for An 20 March 2022 Late \u22121.5" in shown
    assert club.standings()[-1][1:4] == ("An", 0, -1.5)


def test_the_public_page_shows_ties_and_games_and_no_address_or_markup(club):
    [game] = club.next_round()
    club.do(enrol, [Guest("<i>Jef")])
    club.do(import_results, [ResultRow(2, "<i>Forum", name, 9) for name in ("An", "Bert")])
    club.do(correct, "An", -4, "<i>Late")
    club.do(correct, "Bert", -4, "Late")
    page = club.world.client().get(club.path)
    assert "=tied 3 An 1 -2.5 =tied 3 Bert 1 -2.5" in text(page)
    assert 'aria-label="An: -2.5. Bert: -2.5. "' in page.text
    assert f"/games/{game}" in page.text
    for hidden in ("@example.org", "<i>", f"{club.path}/members"):
        assert hidden not in page.text


def test_only_its_game_masters_reach_the_forms_and_one_always_stays(club, master):
    world, email = club.world, "an@example.org"
    other = world.signed_in(email)
    assert f'href="{club.path}"' in other.get("/").text
    assert "no game master here" in text(send(master, f"{club.path}/masters", email=email))
    with world.site.database.write() as tx:
        operator = people.operator(tx)
    person = name_game_master(world.site, operator, email)
    for form in [*FORMS, f"members/{club.member('An').id}"]:
        for client, status in ((other, 403), (world.client(), 401)):
            assert client.get(f"{club.path}/{form}").status_code == status
            assert client.post(f"{club.path}/{form}", data={"number": 1}).status_code == status
    send(master, f"{club.path}/masters", email=email)
    other.post(f"{club.path}/masters/{club.master.id}/remove")
    assert master.get(f"{club.path}/settings").status_code == 403
    assert "at least one" in text(other.post(f"{club.path}/masters/{person.id}/remove"))
    assert master.get("/leagues/nothing").status_code == 404


def test_a_second_settings_form_undoes_nothing(club, master):
    path = f"{club.path}/settings"
    send(master, path, game="dam")
    stale = Page(master.get(path), path).fields
    send(
        master,
        path,
        game="evolution",
        best_of="1",
        **{"tie_break.0": "wins", "evolution.fat_store": "6"},
    )
    master.post(path, data=stale | {"points_name": "eikels", "rounds": ""})
    league = club.season().league
    assert (league.best_of, league.tie_breaks, league.points_name) == (1, ["wins"], "eikels")
    assert (league.defaults["options"]["fat_store"], league.defaults["round_limit"]) == (6, None)
