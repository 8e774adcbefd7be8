"""Plays Hunch in a project that has it, and prints what its players saw as JSON."""

import json
from pathlib import Path

from tests.mail.replying import reply
from tests.parts.smtp import MailServer
from tests.released.release import SETTINGS, run
from tests.web.forms import Page, press, text
from tests.world import MASTER, NAMES, Table, World, address, html, links, plain_text


def play(world, folder):
    players = [{"name": NAMES[seat], "email": address(seat)} for seat in "AB"]
    wish = {"game": "hunch", "players": players, "options": {"length": 3}}
    created = world.api.post("/api/v1/games", json=wish, headers=world.auth(MASTER))
    assert created.status_code == 201, created.text
    game, an = Table(world, created.json()["id"]), world.client()
    seen = {"state": game.state("A")}

    def newest_mail(seat):
        world.deliver()
        return world.smtp.to(address(seat))[-1]

    mail = newest_mail("A")
    page = an.get(links(mail)[0])
    seen |= {"mail": plain_text(mail), "html_mail": html(mail), "table": text(page)}
    seen["public_table"] = text(world.client().get(f"/games/{game.id}"))
    seen["rules"] = {
        language: text(world.client().get("/rules/hunch", headers={"Accept-Language": language}))
        for language in ("en", "nl")
    }

    press(an, press(an, page, "swap"), "play")
    seen["after_page"] = game.state()

    bert = world.client()
    page = bert.get(next(link for link in links(newest_mail("B")) if "?move=" in link))
    press(bert, page, Page(page, "/moves").moves[0])
    seen["after_link"] = game.state()

    received = run("receive", folder=folder, input=reply(newest_mail("A"), "ruil, speel"))
    assert received.exit_code == 0, received.output
    seen["after_reply"] = game.state()

    seen |= {"end": game.finish(), "last_subject": newest_mail("B")["Subject"]}
    record = world.api.get(f"{game.path}/record", headers=world.auth(MASTER))
    (folder / "record.json").write_bytes(record.content)
    return seen | {"verified": run("verify", folder / "record.json").exit_code}


if __name__ == "__main__":
    with MailServer() as smtp, World(Path.cwd(), smtp, **SETTINGS) as world:
        print(json.dumps(play(world, Path.cwd())))
