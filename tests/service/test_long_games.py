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
from app.engine.stored_logs import replay_stored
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
from tests.world import MASTER, address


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


def test_a_stored_log_replays_to_the_same_match(moments):
    setup, log, end = moments[-1]
    for _setup, first, match in moments[::9]:
        assert replay_stored(Match.start(setup), first) == match
        assert replay_stored(match, log[len(first) :]) == end


def test_a_stored_log_replays_without_its_undone_moves(monkeypatch):
    start = Match.start(Setup(GAMES["evolution"], 2, {}, bytes(32)))
    born = f"species {start.position.board.player('A').hand[0]}"
    batch = play_batch(start, "A", [born, "eat", "undo", "eat", "undo", "undo"] * 3 + ["eat"])
    played, append = [], Match.append
    monkeypatch.setattr(Match, "append", lambda *what: played.append(what[1]) or append(*what))
    assert (replay_stored(start, batch.entries), played) == (batch.match, [Played("A", "eat")])


def test_looking_back_reads_the_log_once(small_world, monkeypatch):
    game, reads, read = small_world.new_game(round_limit=2), [], entries.to_replay
    monkeypatch.setattr(entries, "to_replay", lambda *what: reads.append(what) or read(*what))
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


def test_undos_and_rewound_entries_are_counted_apart(moments):
    for _setup, log, match in moments:
        for seat in match.turns.seats:
            assert SeatView(match, seat).undos_of(seat) == log.count(Played(seat, "undo"))
    rewound = [0, *(match.rewound_entries for _setup, _log, match in moments)]
    grew = [number for number in range(1, len(rewound)) if rewound[number] != rewound[number - 1]]
    assert grew == [each.entry for each in match.rewinds]


def test_undos_in_a_draft_are_counted_only_for_its_seat():
    match = Match.start(Setup(GAMES["evolution"], 2, {}, bytes(32)))
    match = play_batch(match, "A", ["eat", "undo", "eat"]).match
    assert [SeatView(match, viewer).undos_of("A") for viewer in ("A", "B", None)] == [1, 0, 0]


def page_of(game, seat, path=""):
    return game.world.signed_in(address(seat)).get(f"/games/{game.id}{path}").text


@pytest.fixture
def spent(small_world, monkeypatch):
    """A game in which A, who is on turn, has undone more moves than a player may now."""
    game = small_world.new_game(seats="AB", round_limit=1)
    game.play("A", *["eat", "undo"] * 3, "eat")
    monkeypatch.setattr("app.service.log_limits.MOST_UNDOS", 2)
    monkeypatch.setattr("app.service.log_limits.MOST_REWOUND", 1)
    return game


def test_past_the_limit_no_move_is_undone(spent):
    refused = spent.send("A", "undo")
    assert (refused.status_code, "at most 2 moves" in refused.text) == (409, True)


def test_past_the_limit_the_page_says_why_it_offers_no_undo(spent):
    page = page_of(spent, "A")
    assert ('value="undo"' in page, "at most 2 moves" in page) == (False, True)


def test_each_seat_has_its_own_undos(spent):
    spent.play("A", "auto")
    assert [spent.send("B", *["eat", "undo"] * n).status_code for n in (3, 2)] == [409, 200]


def test_rewinds_have_their_own_limit(spent):
    spent.play("A", "auto")
    spent.rule("rewind")
    spent.play("A", "auto")
    with pytest.raises(Conflict, match="every turn now stands"):
        spent.rule("rewind")


def test_past_the_limit_no_page_offers_a_rewind(spent):
    spent.play("A", "auto")
    assert "Ask for my turn back" in page_of(spent, "A")
    spent.rule("rewind")
    spent.play("A", "auto")
    assert "Ask for my turn back" not in page_of(spent, "A")
    assert "every turn now stands" in page_of(spent, "A", "/take-back")
    desk = spent.world.signed_in(MASTER).get(f"/games/{spent.id}/desk").text
    assert "every turn now stands" in desk


def test_past_the_limit_the_game_is_played_to_its_end(spent):
    assert spent.finish()["status"] == "finished"


@pytest.mark.parametrize("limit", ["MOST_CHANGED_ANSWERS", "MOST_CHANGES_TO_AN_ANSWER"])
def test_past_the_limit_only_that_players_answer_stands(reply_world, monkeypatch, limit):
    monkeypatch.setattr(f"app.service.log_limits.{limit}", 1)
    quiz = Quiz(reply_world)
    quiz.ask()
    statuses = [quiz.send(seat, f"answer {n}").status_code for n, seat in enumerate("AAABB")]
    assert statuses == [200, 200, 409, 200, 200]
    page = page_of(quiz, "A")
    assert ("Change my answer" in page, "1 times" in page) == (False, True)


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
    parts = ("Riddle 3.", "Riddle 4.", "Step back for", "Replay the game for")
    assert [part in page for part in parts] == [False, True, True, False]
