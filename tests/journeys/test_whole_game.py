"""From the game master's first visit to the result, with every part real but the clock."""

import re
from collections import Counter

import pytest

from app import scheduler
from tests.journeys.player import play_at_the_table, play_in_one_step
from tests.world import MASTER, NAMES, Table, World, address, links, plain_text

SEATS = "ABCD"
CARD_PLAY = ("trait", "grow", "species")


@pytest.fixture
def club(postgres_url, smtp, tmp_path):
    settings = {"database_url": postgres_url, "game_masters": MASTER, "sweep_seconds": 0.1}
    with (
        World(tmp_path, smtp, **settings) as world,
        world.listening(),
        scheduler.running(world.site),
    ):
        yield world


def mail_to(smtp, email, subject):
    return smtp.wait_for(lambda mail: email in mail["To"] and subject in mail["Subject"], 30)


def test_four_players_play_by_mail_until_the_deadline_ends_the_game(club, smtp, visitor):
    master = visitor(locale="nl-BE")
    master.open(club.settings.base_url)
    master.ask_for_link(MASTER)
    master.sign_in(links(mail_to(smtp, MASTER, "aan te melden"))[0])
    master.fill_in_game("Evolution", "Lente", {NAMES[seat]: address(seat) for seat in SEATS})
    assert re.search(r"zaterdag 2 april 2022\D+20:00", master.type_deadline("zaterdag 2 april 20u"))
    assert master.fits_the_screen()
    master.start_game()
    assert "An is aan de beurt" in master.text()
    assert master.moves() == []

    for seat in "BCD":
        mail_to(smtp, address(seat), "Je speelt")

    # Two of the four phones run no scripts.
    phones = {seat: visitor(javascript=seat in "AB") for seat in SEATS}
    cards_played = []

    def take_turn(seat, round_number):
        mail = mail_to(smtp, address(seat), f"beurt: Lente (Evolution), ronde {round_number},")
        club.pass_time(hours=34 if round_number < 3 else 1)
        if (SEATS.index(seat) + round_number) % 2:
            cards_played.extend(play_at_the_table(phones[seat], mail, CARD_PLAY))
        else:
            play_in_one_step(phones[seat], mail)

    for round_number in (1, 2):
        for seat in SEATS:
            take_turn(seat, round_number)
    take_turn("A", 3)
    mail_to(smtp, address("B"), "Jouw beurt: Lente (Evolution), ronde 3,")

    # No request is made now: only the scheduler can notice.
    club.pass_until("2022-04-02T18:00:00Z")
    for seat in SEATS:
        news = plain_text(mail_to(smtp, address(seat), "Laatste ronde: Lente, ronde 3"))
        assert "Nog aan de beurt: Bert, Carla en Dirk." in news
        assert ("Jij komt nog aan de beurt." in news) == (seat != "A")
    for seat in "BCD":
        take_turn(seat, 3)

    results = [mail_to(smtp, address(seat), "De uitslag") for seat in SEATS]
    [(game_id,)] = club.sql("SELECT id FROM games")
    table = Table(club, game_id)
    state = table.state()
    assert state["status"] == "finished"
    assert [seat["turns"] for seat in state["seats"]] == [3, 3, 3, 3]
    for result in results:
        lines = re.findall(r"(\d)\. (\w+): score (\d+), ([\d,]+) ZP", plain_text(result))
        told = {
            name: (int(rank), int(score), float(points.replace(",", ".")))
            for rank, name, score, points in lines
        }
        assert told == {
            NAMES[place["seat"]]: (place["rank"], place["score"], place["points"])
            for place in state["result"]
        }
        assert sum(points for _rank, _score, points in told.values()) == 10
    phones["A"].open(links(results[0])[0])
    assert "Uitslag" in phones["A"].text()

    log = Counter(table.log())
    assert {move.split()[0] for move in cards_played} == set(CARD_PLAY)
    assert Counter(cards_played) <= log
    assert (log["deadline"], log["timeout"]) == (1, 0)
    # Three turns, the last round and the result; a welcome for all but An; and a reminder for Bert.
    assert [len(smtp.to(address(seat))) for seat in SEATS] == [5, 7, 6, 6]
    assert [error for each in (master, *phones.values()) for error in each.script_errors] == []
