"""A client that openapi-python-client makes from `/openapi.json`. `make test-install` runs this.

The generator needs another Typer than Turnpost does, so it gets an environment of its own.
"""

import os
import subprocess
import sys

from tests.install.installed import UV
from tests.world import MASTER, address

GENERATOR = "openapi-python-client==0.29.1"
PROGRAM = """
import sys

from turnpost_client import AuthenticatedClient, models
from turnpost_client.api.games import (
    create_api_v1_games_post as create,
    go_away_api_v1_games_game_id_seat_away_post as go_away,
    list_games_api_v1_games_get as list_games,
    move_api_v1_games_game_id_moves_post as move,
    read_api_v1_games_game_id_get as read,
    read_settings_api_v1_games_game_id_settings_get as read_settings,
)

url, *tokens = sys.argv[1:]
master, an = (AuthenticatedClient(url, token, raise_on_unexpected_status=True) for token in tokens)
players = [models.NewPlayer("An", "an@example.org"), models.NewPlayer("Bert", "bert@example.org")]
options = models.EvolutionSentOptions(fat_store=2)
new = models.NewGame(game="evolution", players=players, options=options)
assert isinstance(create.sync(client=master, body=new).view, models.EvolutionTableView)
dam = create.sync(client=master, body=models.NewGame(game="dam", players=players))
assert isinstance(dam.view, models.DamTableView)

games = list_games.sync(client=an, waiting=True).games
[game] = [each.id for each in games if each.game == "evolution"]
assert read_settings.sync(game, client=an).options.fat_store == 2
state = read.sync(game, client=an)
card = state.view.players[0].hand[0]
refused = move.sync(game, client=an, body=models.Moves(state.version, ["fly"]))
assert isinstance(refused, models.Problem) and refused.standing == 0
state = move.sync(game, client=an, body=models.Moves(state.version, [f"species {card}", "auto"]))
assert "A" in go_away.sync(dam.id, client=an, until="morgen").away_until
print(state.to_move, state.seats[0].turns)
"""


def test_a_generated_client_plays_a_turn(small_world, tmp_path):
    tools = tmp_path / "venv" / "bin"
    environment = os.environ | {"PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"}

    def run(*command, **more):
        return subprocess.check_output(
            command, text=True, stderr=subprocess.STDOUT, env=environment | more
        )

    run(sys.executable, "-m", "venv", "--without-pip", tools.parent)
    run(*UV, "pip", "install", "--python", tools.parent, GENERATOR)
    tokens = small_world.token(MASTER), small_world.token(address("A"))
    with small_world.listening() as url:
        generate = ("generate", "--url", f"{url}/openapi.json", "--meta", "none")
        said = run(tools / "openapi-python-client", *generate, no_proxy="*")
        # It takes a file of results as bytes, and has no use for the other content type.
        assert said.count("WARNING") == said.count("Unsupported content type text/csv") == 1
        assert run(tools / "python", "-c", PROGRAM, url, *tokens, no_proxy="*") == "B 1\n"
