"""Each page that writes, beside its route or the reason that it has none."""

from contextlib import closing

from tests.secrets.cast import Snapshot
from tests.secrets.routes import ROUTES

GAME, LEAGUE = "/games/{game_id}", "/leagues/{league_id}"
SEAT = f"POST {GAME}/seat/{{decision}}"
RULINGS = f"POST {GAME}/rulings"

ROUTE_OF = {
    "/language": "PATCH /me",
    "/language/{language}": "PATCH /me",
    "/profile": "PATCH /me",
    "/profile/mail": "PATCH /me",
    "/unsubscribe/{token}": "PATCH /me",
    "/profile/quiet-hours": "PUT /me/quiet-hours",
    "/profile/holiday": "PUT /me/holiday",
    "/profile/holiday/end": "DELETE /me/holiday",
    "/profile/ntfy": "PUT /me/channels/{channel}",
    "/profile/ntfy/remove": "DELETE /me/channels/{channel}",
    "/practice": "POST /practice",
    "/games/new": "POST /games",
    f"{GAME}/language": "PATCH /me",
    f"{GAME}/moves": f"POST {GAME}/moves",
    f"{GAME}/answer": f"POST {GAME}/moves",
    f"{GAME}/accept": f"{SEAT} accept",
    f"{GAME}/decline": f"{SEAT} decline",
    f"{GAME}/claim": f"POST {GAME}/seat/claim",
    f"{GAME}/away": f"POST {GAME}/seat/away",
    f"{GAME}/back": f"{SEAT} return",
    f"{GAME}/resign": f"{SEAT} resign",
    f"{GAME}/new-link": f"{SEAT} new-link",
    f"{GAME}/master-moves": f"PATCH {GAME}/seat",
    f"{GAME}/passing": f"PATCH {GAME}/seat",
    f"{GAME}/talk": f"POST {GAME}/talk",
    f"{GAME}/notes": f"PUT {GAME}/notes",
    f"{GAME}/plan": f"PUT {GAME}/plan",
    f"{GAME}/plan/drop": f"DELETE {GAME}/plan",
    f"{GAME}/take-back": f"POST {GAME}/take-back",
    f"{GAME}/take-back/answer": f"POST {GAME}/take-back/answer",
    f"{GAME}/desk/{{kind}}": RULINGS,
    f"{GAME}/cancel": RULINGS,
    f"{GAME}/referee/round": RULINGS,
    f"{GAME}/referee/question": RULINGS,
    f"{GAME}/referee/draw": RULINGS,
    f"{GAME}/webhook": f"PUT {GAME}/channels/{{channel}}",
    f"{GAME}/webhook/remove": f"DELETE {GAME}/channels/{{channel}}",
    "/leagues/new": "POST /leagues",
    f"{LEAGUE}/settings": f"PATCH {LEAGUE}",
    f"{LEAGUE}/archive": f"PUT {LEAGUE}/archive",
    f"{LEAGUE}/close": f"POST {LEAGUE}/seasons",
    f"{LEAGUE}/round": f"POST {LEAGUE}/rounds",
    f"{LEAGUE}/correction": f"POST {LEAGUE}/corrections",
    f"{LEAGUE}/import": f"POST {LEAGUE}/results",
    f"{LEAGUE}/results/{{source_id}}": f"POST {LEAGUE}/results/{{source_id}}/mend",
    f"{LEAGUE}/me": f"POST {LEAGUE}/me",
    f"{LEAGUE}/requests/{{person_id}}": f"POST {LEAGUE}/requests/{{person_id}}",
    f"{LEAGUE}/members": f"POST {LEAGUE}/members",
    f"{LEAGUE}/members/{{member_id}}": f"PATCH {LEAGUE}/members/{{member_id}}",
    f"{LEAGUE}/members/{{member_id}}/remove": f"DELETE {LEAGUE}/members/{{member_id}}",
    f"{LEAGUE}/masters": f"POST {LEAGUE}/masters",
    f"{LEAGUE}/masters/{{person_id}}/remove": f"DELETE {LEAGUE}/masters/{{person_id}}",
    f"{LEAGUE}/message": f"POST {LEAGUE}/messages",
    f"{LEAGUE}/webhook": f"PUT {LEAGUE}/channels/{{channel}}",
    f"{LEAGUE}/webhook/remove": f"DELETE {LEAGUE}/channels/{{channel}}",
}

WHY_NONE = {
    "It signs a browser in or out, and a program has a token.": [
        *("/sign-in", "/signing-in", "/sign-out", "/app"),
        *(f"{GAME}/join", f"{LEAGUE}/me/link"),
    ],
    "A token that has leaked must not take the account over, or outlive being revoked.": [
        *("/profile/tokens", "/profile/tokens/revoke", "/profile/sign-out-everywhere"),
        *("/profile/address", "/profile/address/cancel", "/new-address"),
        *("/profile/erase", "/profile/calendar"),
    ],
    "Only a browser can get web push.": [
        *("/push/key", "/profile/push", "/profile/push/remove"),
        *(f"{GAME}/push", f"{GAME}/push/remove"),
    ],
    "It stores nothing.": ["/try/{game}/moves", "/try/{game}/language", "/games/new/warning"],
    "It is the operator's, who is no player or game master in this.": [
        *("/status/retry", "/game-masters", "/game-masters/{person_id}/remove"),
    ],
}

# The access table asks something else of these pages than of their route, or shows a preview.
OTHER_REQUEST = {
    *("/language", "/language/{language}", "/profile/mail", "/unsubscribe/{token}"),
    *(f"{GAME}/{page}" for page in ("language", "answer", "passing", "desk/{kind}", "cancel")),
    *(f"{GAME}/referee/{page}" for page in ("round", "question", "draw")),
    *(f"{LEAGUE}/members", f"{LEAGUE}/import"),
}


def listed(name):
    """The access table's request for a page, or for a route and perhaps one of its decisions."""
    method, path, *decision = name.split()
    named = (each for each in ROUTES if each.name == f"{method} {path}" and each.allowed)
    return next(each for each in named if not decision or each.at["decision"] == decision[0])


def route_for(page):
    return listed(ROUTE_OF[page].replace(" ", " /api/v1", 1))


def test_each_page_that_writes_has_a_route_or_a_reason():
    # Another test holds this table to the routes that are served.
    writing = {each.name.split()[1] for each in ROUTES if each.method != "GET" and not each.is_api}
    without = [page for pages in WHY_NONE.values() for page in pages]
    assert sorted([*ROUTE_OF, *without]) == sorted(writing)
    assert all(route_for(page).is_api for page in ROUTE_OF)


def test_a_page_and_its_route_change_the_same_tables(cast):
    differing, changing = {}, 0
    with closing(Snapshot(cast.world)) as snapshot:
        for page in sorted(ROUTE_OF.keys() - OTHER_REQUEST):
            pair, changed = (listed(f"POST {page}"), route_for(page)), []
            both = pair[0].allowed & pair[1].allowed
            name = min(both, key=lambda name: (name != "master", name != "player", name))
            for route in pair:
                assert cast.send(name, **route.request(cast.values)).status_code < 400
                # A page also notes who has come to the table.
                changed.append({table for table, *_row in snapshot.restore()} - {"seats"})
            changing += bool(changed[0])
            if changed[0] != changed[1]:
                differing[page] = changed
    assert differing == {}
    assert changing > 25
