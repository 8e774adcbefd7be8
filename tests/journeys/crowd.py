"""Tables as full as they get."""

from app.games import GAMES
from app.service.starting.new_games import Guest
from tests.world import address


def crowded_game(world, name, rounds=3, **wishes):
    """Every seat taken, the longest names, much talk, and moves that fill the table."""
    seats = "ABCDE"[: GAMES[name].player_counts[-1]]
    players = [Guest(f"{seat}<b>" + "W" * 36, address(seat)) for seat in seats]
    game = world.new_game(name, players=players, title="M" * 100, **wishes)
    for _ in range(rounds * len(seats)):
        seat = game.state()["to_move"]
        while new := [m for m in game.state(seat)["legal_moves"] if m.startswith("species")]:
            game.play(seat, new[0])
        game.play(seat, "auto")
    talker = world.signed_in(address("B" if game.state()["to_move"] == "A" else "A"))
    for number in range(10):
        talker.post(f"/games/{game.id}/talk", data={"text": f"{number}<i>" + "W" * 990})
    return game
