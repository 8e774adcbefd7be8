from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from threading import Barrier

from tests.world import address

SEATS = "ABCD"


def send_together(servers, table, seat, requests):
    """One request through each server, at the same instant. Returns their statuses."""
    version, headers = table.state(seat)["version"], table.world.auth(address(seat))
    together = Barrier(len(servers))

    def send(server, moves):
        body = {"version": version, "moves": moves}
        together.wait()
        return server.http.post(f"{table.path}/moves", json=body, headers=headers).status_code

    with ThreadPoolExecutor(len(servers)) as pool:
        return sorted(pool.map(send, servers, requests))


def test_a_turn_ended_through_two_servers_at_once_is_played_and_mailed_once(
    world, database_url, smtp, serve
):
    world.clock.now = datetime.now(UTC)
    settings = {"database_url": database_url, "smtp_url": smtp.url, "sweep_seconds": 0.05}
    table = world.new_game()
    servers = [serve(wait=False, **settings) for _ in range(2)]
    for server in servers:
        server.wait_until_up()

    for turn, seat in enumerate(SEATS * 2):
        smtp.wait_for(turn + 1, timeout=30)
        if turn % 2:
            assert send_together(servers, table, seat, [["auto"], ["auto"]]) == [200, 200]
        else:
            assert send_together(servers, table, seat, [["auto"], ["eat", "auto"]]) == [200, 409]
    smtp.wait_for(9, timeout=30)
    for server in servers:
        server.stop()
        assert "Traceback" not in server.console

    world.clock.now = datetime.now(UTC)
    assert world.deliver() == []
    assert [mail["To"].addresses[0].addr_spec for mail in smtp.messages] == [
        address(seat) for seat in SEATS * 2 + "A"
    ]
    undisturbed = world.new_game()
    undisturbed.pass_turns(8)
    assert table.log() == undisturbed.log()
