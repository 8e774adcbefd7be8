import re

import css_inline
import pytest

from app.engine.history import PastView
from app.engine.match import Match
from app.engine.seat_view import SeatView
from app.language import LANGUAGES, Voice
from app.rendering.templates import render
from tests.games.evolution.tables import NAMES, RULES, adapting, after, crowd, eating, random_game

EVERY_CARD = " ".join(RULES.card_titles)
TEMPLATES = ["board.html", "mail.html", "mail.txt"]


def page(template, match, seat, language="en", names=NAMES):
    seat_view = SeatView(match, seat)
    values = {"view": seat_view.view, "sight": seat_view, "turns": seat_view.turns, "names": names}
    return render(f"evolution/{template}", Voice(language), **values)


def buttons(html):
    return re.findall(r'<button name="move" value="([^"]*)"', html)


def test_unoffered_moves_have_buttons():
    for match in random_game(seed=3):
        seat = match.turns.to_move
        moves = set(SeatView(match, seat).legal_moves) - {"eat", "end"}
        assert set(buttons(page("board.html", match, seat))) == moves


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_hand_is_shown_to_its_owner_alone(template):
    match = Match(adapting(hand="longneck", A1="horns x2"), ())
    assert "Lange nek" in page(template, match, "A", "nl")
    for other in ("B", None):
        text = page(template, match, other)
        assert "Horns" in text
        assert "neck" not in text
        assert not buttons(text)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("template", TEMPLATES)
def test_a_finished_game_shows_every_species(template, language):
    *_earlier, finished = random_game(seed=3)
    for seat in ("A", None):
        text = page(template, finished, seat, language)
        assert all(species.name in text for species in finished.position.board.species)


@pytest.mark.parametrize("template", ["board.html", "mail.html"])
def test_a_players_name_stays_text(template):
    html = page(template, Match(adapting(), ()), "A", names={"A": "<i>Ann", "B": "Bob"})
    assert "&lt;i&gt;Ann" in html


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        (adapting(hand="fat", A1="fat x1"), "A1 already has fat tissue"),
        (adapting(hand="fat", A1="horns speed flight x1"), "A1 has 3 traits"),
        (eating(A1="carnivore x1", B1="flight x1"), "A1 cannot attack B1: it lacks flight."),
        (eating(A1="x1"), "The watering hole is empty."),
    ],
)
def test_a_missing_button_is_explained(position, reason):
    assert reason in page("board.html", Match(position, ()), "A")
    assert reason not in page("board.html", Match(position, ()), "B")


@pytest.mark.parametrize(
    "position",
    [adapting(hand=EVERY_CARD, **crowd(2)), adapting(hand="speed", hole=1, B1="horns x1")],
)
def test_every_picture_that_the_board_uses_is_in_its_sprite(position):
    html = page("board.html", Match(position, ()), "A")
    used = set(re.findall(r'href="#([^"]+)"', html))
    assert "evo-card-speed" in used
    assert used <= set(re.findall(r' id="([^"]+)"', html))


def test_the_source_names_no_hidden_card():
    html = page("board.html", Match(adapting(hand=EVERY_CARD, A1="x1"), ()), "B").lower()
    assert [card for card in RULES.card_titles if card in html] == []


def test_the_viewers_seat_comes_first():
    html = page("board.html", Match(adapting(C1="x1"), ()), "B")
    assert re.findall("Ann|Bob|Cas", html) == ["Bob", "Cas", "Ann"]


def test_the_seat_on_turn_is_marked():
    html = page("board.html", Match(adapting(C1="x1"), ()), "B")
    assert re.findall("Ann|playing now", html) == ["Ann", "playing now"]


def replayed(position, seat):
    table = position(hand="longneck", hole=1, A1="carnivore x1", B1="x1")
    seat_view = PastView(Match(table, ()), seat, playable=False, cards_open=True)
    view = seat_view.view
    return render(
        "evolution/board.html", Voice(), view=view, sight=seat_view, turns=table.turns, names=NAMES
    )


@pytest.mark.parametrize("position", [adapting, eating])
@pytest.mark.parametrize("seat", ["A", "B", None])
def test_a_replay_shows_open_hands(position, seat):
    assert "Long neck" in replayed(position, seat)


@pytest.mark.parametrize("position", [adapting, eating])
@pytest.mark.parametrize("seat", ["A", "B", None])
def test_a_replay_has_nothing_to_press(position, seat):
    assert not re.search("<button|<input", replayed(position, seat))


@pytest.mark.parametrize("seat", ["A", "B", None])
def test_a_finished_game_shows_every_hand(seat):
    position = adapting(hand="fat fat speed")
    finished = Match(position._replace(turns=position.turns._replace(over=True)), ())
    html = page("board.html", finished, seat)
    assert re.findall("Fat tissue(?=</b>)|Speed(?=</b>)|×2", html) == ["Fat tissue", "×2", "Speed"]
    assert "playing now" not in html


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_largest_mail_is_under_40_kb(language):
    match = Match(adapting(hand=EVERY_CARD, hole=20, **crowd(8)), ())
    fragment = page("mail.html", match, "A", language, dict.fromkeys(NAMES, "W" * 40))
    layout = render("mail/layout.html", Voice(language), subject="")
    styles = re.search("<style>(.*?)</style>", layout, re.DOTALL)[1]
    inlined = css_inline.inline(fragment, extra_css=styles)
    assert "E8" in inlined and 'class="ruled" style=' in inlined
    assert len(inlined.encode()) < 40_000


def test_a_starving_species_is_marked_early():
    html = page("board.html", Match(adapting(hand="fat", hole=2, A1="x3", A2="x1"), ()), "A")
    assert re.findall(r"(\d) would starve", html) == ["1", "1"]


def test_only_final_attacks_say_so():
    position = eating(A1="carnivore x1", A2="carnivore x2", B1="horns x2", B2="fat x1", B3="x1")
    view, found = position.view("A"), set()
    for hunter, targets in RULES.targets(view, view).items():
        for target in targets:
            outcome = position.play(RULES.read_move(f"attack {hunter} {target.prey.name}"))
            assert target.is_final == outcome.seals
            found.add(target.is_final)
    assert found == {True, False}


def test_a_prey_that_died_out_keeps_its_place_among_the_others():
    start = eating(A1="carnivore x4", B1="x1", B2="x2")
    [targets] = RULES.targets(after(start, "attack A1 B1").view("A"), start.view("A")).values()
    assert [(target.prey.name, target.is_gone) for target in targets] == [
        ("B1", True),
        ("B2", False),
    ]


def test_the_marks_are_what_differs_between_two_views():
    before = adapting(A1="x1", B1="x2", B2="x1", hand="fat")
    now = adapting(A1="horns x3", A2="x1", B1="x1", hand="fat speed")
    marks = RULES.marks(before.view("A"), now.view("A"))
    assert (marks.born, marks.extinct, marks.drawn) == (["A2"], ["B2"], ["speed"])
    assert (marks.growth, marks.traits) == ({"A1": 2, "B1": -1}, {"A1": ["horns"]})


def test_on_a_crowded_table_some_hunters_wait():
    hunters = {f"A{number}": "carnivore x1" for number in range(1, 41)}
    html = page("board.html", Match(eating(**hunters, B1="x1"), ()), "A")
    assert (html.count("Hunt with"), html.count("waits to hunt")) == (19, 21)


def test_a_hunter_without_prey_does_not_wait():
    herd = {f"B{number}": "speed x1" for number in range(1, 401)}
    hunters = {"A1": "carnivore x1", "A2": "carnivore speed x1", "A3": "carnivore speed x1"}
    html = page("board.html", Match(eating(**hunters, **herd), ()), "A")
    assert re.findall("has no prey|Hunt with A.|waits to hunt", html) == [
        "has no prey",
        "Hunt with A2",
        "waits to hunt",
    ]


def test_hungry_hunters_leave_places_for_those_with_room_for_fat():
    hunters = {f"A{number}": "carnivore x1" for number in range(1, 29)}
    hunters |= {f"A{number}": "carnivore fat x1 food1" for number in range(29, 41)}
    html = page("board.html", Match(eating(**hunters), ()), "A")
    picks = [int(number) for number in re.findall(r"Hunt with A(\d+)", html)]
    assert (picks, html.count("waits to hunt")) == ([*range(1, 11), *range(29, 39)], 20)
