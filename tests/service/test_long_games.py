"""A long log costs no replay at each look, has limits, and can always be finished and checked."""

import json
from random import Random

import pytest

from app.engine.batch import play_batch
from app.engine.entries import LogEvent, Played
from app.engine.events import SeenLogEvent, turns_in
from app.engine.history import Course, frames
from app.engine.match import Match
from app.engine.position import Setup
from app.engine.seat_view import SeatView
from app.games import GAMES
from app.records.reading import read_record
from app.service.refusals import Conflict
from app.service.table import history
from app.service.table.looking import look
from app.service.writer.queue import write
from app.store import entries
from app.store.entries import Author
from tests.refereed.quiz import Quiz
from tests.simultaneous.bids import Bids


def wandering(rules, length=150):
    """Each match of a random game with undos, log events and rewinds, with its set-up and log."""
    chance, setup = Random(1), Setup(rules, 3, {}, bytes(32))
    match, log = Match.start(setup), []
    while not match.turns.over and len(log) < length:
        seat, luck = chance.choice(match.turns.awaited), chance.random()
        if luck < 0.02 and match.turns.finished > 1:
            entry = LogEvent("rewound", None, {"turns": 2})
        elif luck < 0.15:
            entry = LogEvent("away", seat)
        elif luck < 0.4 and match.draft_of(seat).moves:
            entry = Played(seat, "undo")
        else:
            entry = Played(seat, str(chance.choice(match.position_for(seat).legal_moves(seat))))
        match, log = match.append(entry), [*log, entry]
        yield setup, log, match


@pytest.fixture(scope="module", params=[GAMES["evolution"], GAMES["dam"], Bids()])
def moments(request):
    return list(wandering(request.param))


def test_each_turn_holds_its_part_of_all_events(moments):
    for _setup, _log, match in moments:
        sight = SeatView(match, "A")
        assert list(sight.seen_turns) == turns_in(sight.events)
        assert sight.log_events == [e for e in sight.events if isinstance(e, SeenLogEvent)]


def test_a_course_that_is_kept_up_is_that_of_a_whole_replay(moments):
    course = None
    for setup, log, match in moments[::7]:
        sight = SeatView(match, None)
        course = (course and course.continued_to(sight)) or Course.replayed(setup, log, sight)
        assert course.frames == frames(setup, log)


def test_looking_back_reads_the_log_once(small_world, monkeypatch):
    game, reads, between = small_world.new_game(round_limit=2), [], entries.between
    monkeypatch.setattr(entries, "between", lambda *what: reads.append(what) or between(*what))
    for _round in range(2):
        for _half in range(2):
            game.pass_turns(2)
            for page in ("", "/replay?step=2", "/posts"):
                assert small_world.api.get(f"/games/{game.id}{page}").status_code == 200
    assert len(reads) == 1


def test_one_players_replay_shows_the_next_no_card(small_world):
    game = small_world.new_game(seats="AB")
    game.pass_turns(2)
    for seat in "AB":
        seen = look(small_world.site, game.id, game.visitor(seat))
        players = history.replay_step(small_world.site, seen, 99).seat_view.view.players
        assert [each.seat for each in players if each.hand] == [seat]


@pytest.fixture
def spent(small_world, monkeypatch):
    """A game in which as much was taken back as may be, with B on turn."""
    monkeypatch.setattr("app.service.log_limits.MOST_TAKEN_BACK", 4)
    game = small_world.new_game(round_limit=1)
    game.play("A", "eat", "undo")
    game.play("A", "eat", "undo", "auto")
    return game


def test_past_the_limit_no_move_is_undone(spent):
    refused = spent.send("B", "eat", "undo")
    assert (refused.status_code, "every move now stands" in refused.text) == (409, True)


def test_past_the_limit_no_turn_is_rewound(spent):
    with pytest.raises(Conflict, match="every move now stands"):
        spent.rule("rewind")


def test_past_the_limit_the_game_is_played_to_its_end(spent):
    spent.play("B", "eat", "feed B1")
    assert spent.finish()["status"] == "finished"


def test_past_the_limit_an_answer_stands(reply_world, monkeypatch):
    monkeypatch.setattr("app.service.log_limits.MOST_TAKEN_BACK", 2)
    quiz = Quiz(reply_world)
    quiz.ask()
    statuses = [quiz.send("A", f"answer {number}").status_code for number in range(3)]
    assert statuses == [200, 200, 409]


def test_a_record_can_have_any_number_of_entries():
    record = {"format": 1, "game": "evolution", "rules": 1, "players": [], "secret": "0" * 64}
    record["entries"] = [{"seat": "A", "move": move} for move in ("eat", "undo")] * 26_444
    assert len(read_record(json.dumps(record).encode()).entries) == 52_888


def test_the_replay_of_a_long_quiz_shows_only_the_latest_questions(reply_world):
    def play(changes):
        for number in range(1, 21):
            text = changes.add_text(changes.game.master_id, f"Riddle {number}.")
            changes.add_event(LogEvent("asked", None, {"text": text}), Author.MASTER)
            for seat in quiz.seats:
                changes.add_moves(play_batch(changes.match, seat, ["pass"]), Author.PLAYER)

    quiz = Quiz(reply_world)
    write(reply_world.site, quiz.id, play)
    page = reply_world.api.get(f"{quiz.page}/replay?step=99").text
    assert [part in page for part in ("Riddle 3.", "Riddle 4.", "earlier q")] == [False, True, True]
