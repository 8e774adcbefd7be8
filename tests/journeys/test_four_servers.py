from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx2

from app.service.site import wall_clock
from tests.parts.nginx import balancing
from tests.web.forms import Page, press
from tests.world import SELF_RUNNING, World, links


def is_about_a_turn(mail):
    return mail["Subject"].startswith(("Your turn", "Your last turn"))


def test_four_processes_behind_nginx_play_whole_games_with_one_mail_a_turn(
    postgres_url, smtp, serve, tmp_path
):
    def play(game):
        """By the links in the mails, with a cookie from one process and a page from the next."""
        for turn in range(6):
            mail = smtp.wait_for(lambda mail, turn=turn: is_turn_mail(mail, game, turn), 60)
            with httpx2.Client(base_url=url, follow_redirects=True, trust_env=False) as phone:
                page = phone.get(httpx2.URL(links(mail)[-1]).raw_path.decode())
                assert press(phone, page, Page(page, "/moves").moves[0]).is_success

    def is_turn_mail(mail, game, turn):
        turns = [each for each in smtp.messages if game.id in each["References"]]
        return [each for each in turns if is_about_a_turn(each)][turn : turn + 1] == [mail]

    with ExitStack() as stack:
        servers = [
            serve(wait=False, database_url=postgres_url, smtp_url=smtp.url) for _ in range(4)
        ]
        for server in servers:
            server.wait_until_up()
        url = stack.enter_context(balancing(tmp_path, [server.port for server in servers]))
        world = stack.enter_context(World(tmp_path, None, wall_clock, database_url=postgres_url))
        games = [world.new_game(name, "AB", round_limit=3) for name in [*SELF_RUNNING] * 2]
        with ThreadPoolExecutor(len(games)) as pool:
            list(pool.map(play, games))
        assert [game.state()["status"] for game in games] == ["finished"] * 4
        for server in servers:
            server.stop()

    turn_mails = Counter(m["References"] for m in smtp.messages if is_about_a_turn(m))
    assert list(turn_mails.values()) == [6] * 4
    assert len(set((tmp_path / "served.txt").read_text().split())) == 4
