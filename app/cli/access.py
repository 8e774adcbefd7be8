"""Commands that let someone in."""

from typing import Annotated

import typer

from app.cli.startup import opened_site


def token(
    email: Annotated[str, typer.Argument(help="The person's mail address.")],
    game_master: Annotated[
        bool, typer.Option("--game-master", help="Also let them create games.")
    ] = False,
) -> None:
    """Print an API token for a person, who is created if new."""
    from app.service.sign_in import new_api_token

    with opened_site() as site:
        typer.echo(new_api_token(site, email, game_master=game_master))


def sign_in() -> None:
    """Print a link that signs the operator in."""
    from app.service.sign_in import operator_link

    with opened_site() as site:
        typer.echo(operator_link(site))
