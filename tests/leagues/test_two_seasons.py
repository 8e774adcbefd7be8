"""A league from sign-up to its second champion, held to standings that are worked out here."""

from collections import Counter
from fractions import Fraction
from random import Random

from app.service.leagues.sign_ups import answer
from tests.leagues.club import NINE, Club, guest, send
from tests.leagues.round_form import RoundForm
from tests.world import MASTER, links


def places(scores):
    return {
        name: 1 + sum(other > score for other in scores.values()) for name, score in scores.items()
    }


def totals(games):
    """Give n points down to 1, and the mean to those who tie."""
    points = Counter()
    for scores in games:
        for name, score in scores.items():
            behind = sum(other < score for other in scores.values())
            points[name] += behind + Fraction(1 + list(scores.values()).count(score), 2)
    return points


def expected(games, final=None):
    """Each member's rank, name, games and points: by the final, points, and then wins."""
    points, finalists = totals(games), places(final or {})
    wins = Counter(name for scores in games for name, rank in places(scores).items() if rank == 1)
    keys = {name: (-finalists.get(name, 99), points[name], wins[name]) for name in points}
    return sorted(
        (rank, name, sum(name in scores for scores in games), float(points[name]))
        for name, rank in places(keys).items()
    )


def sign_up(club, name):
    browser = club.world.client()
    browser.post(f"{club.path}/me/link", data={"email": guest(name).email})
    [mail] = [each for each in club.world.deliver() if "Your link" in each["Subject"]]
    browser.get(links(mail)[0])
    browser.post("/signing-in")
    browser.post(f"{club.path}/me", data={"wish": "join", "name": name})
    answer(club.site, club.master, club.id, club.world.person(guest(name).email).id, admit=True)


def play(club, games):
    ended = [club.finish(game, Random(number)) for number, game in enumerate(games)]
    return [{seen.names[each.seat]: each.score for each in seen.seat_view.result} for seen in ended]


def test_two_seasons(world):
    club, master = Club(world, NINE[:4], tie_breaks=["wins"]), world.signed_in(MASTER)

    def api(method, path="", **request):
        address, headers = f"/api/v1{club.path}{path}", world.auth(MASTER)
        answered = world.api.request(method, address, headers=headers, **request)
        assert answered.is_success, answered.text
        return answered.json()

    for name in ("Els", "Fien"):
        sign_up(club, name)
    form = RoundForm(club, master)
    (a, b, c), (d, e, f) = form.tables
    first = play(club, form.tap(a, f).start())
    assert [list(scores) for scores in first] == [[f, b, c], [d, e, a]]

    # Two guests win so much elsewhere that only they can be champion. A mend makes them level.
    sheet = "Datum;Gust;Hilde;An\n1/4/2022;30;20;1\n2/4/2022;30;20;1\n3/4/2022;20;30;1\n"
    wrong = api("POST", "/results", content=sheet + "4/4/2022;30;20;1")["games"][3]["source_id"]
    assert (club.ranks()["Gust"], club.ranks()["Hilde"]) == (1, 2)
    send(master, f"{club.path}/results/{wrong}", **{"score.1": "13", "reason": "Misread"})
    elsewhere = [(30, 20, 1), (30, 20, 1), (20, 30, 1), (13, 20, 1)]
    first += [dict(zip(("Gust", "Hilde", "An"), each, strict=True)) for each in elsewhere]
    send(master, f"{club.path}/close", name="2022", next_name="2023")

    sign_up(club, "Gust")
    club.signed_in("Bert").post(f"{club.path}/me", data={"wish": "leave"})
    second = play(club, RoundForm(club, master).start(game="dam"))
    second += play(club, RoundForm(club, master).press(propose="standings").start())
    ranks = {name: rank for rank, name, *_rest in expected(second)}
    [final] = play(club, RoundForm(club, master).press(propose="final").start())
    assert max(ranks[name] for name in final) <= min(ranks[n] for n in ranks if n not in final)
    seasons = api("POST", "/seasons")["seasons"]

    worked_out = [expected(first), [*expected([*second, final], final), (7, "Hilde", 0, 0)]]
    for season, rows in zip(seasons, worked_out, strict=True):
        standings = season["standings"]
        assert [(e["rank"], e["name"], e["games"], e["points"]) for e in standings] == rows
        assert season["champions"] == [name for rank, name, *_rest in rows if rank == 1]
    assert [each["name"] for each in seasons] == ["2022", "2023"]
    assert seasons[0]["champions"] == ["Gust", "Hilde"]
