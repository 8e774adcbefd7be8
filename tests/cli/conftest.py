import pytest
from typer.testing import CliRunner

from app.cli import cli


@pytest.fixture
def turnpost(tmp_path):
    """Runs a command in this process. `settings` are named as in `Settings`."""

    def run(*arguments, **settings):
        # The base URL is named so that the runner takes back what `serve` sets.
        settings = {"data_dir": tmp_path / "data", "base_url": None} | settings
        variables = {
            f"TURNPOST_{name.upper()}": value and str(value) for name, value in settings.items()
        }
        return CliRunner().invoke(
            cli, [*map(str, arguments)], env=variables, catch_exceptions=False
        )

    return run
