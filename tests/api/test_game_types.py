"""Each game's view and options in the OpenAPI document."""

import jsonschema_rs
import pytest

from app.api import document
from app.games import ALL_RULES, GAMES
from app.server import create_app
from goofspiel.rules import Goofspiel
from tests.api.calls import Caller
from tests.simultaneous.bids import Bids
from tests.world import MASTER


def fitting(openapi, model, field, value):
    """The names of the field's forms that the value fits."""
    forms = openapi["components"]["schemas"][model]["properties"][field]["anyOf"]
    return [
        form["$ref"].rpartition("/")[2]
        for form in forms
        if "$ref" in form and jsonschema_rs.is_valid(form | openapi, value)
    ]


@pytest.fixture
def openapi(small_world):
    return {"components": small_world.api.get("/openapi.json").json()["components"]}


@pytest.mark.parametrize(
    ("name", "view"),
    [
        ("evolution", "Evolution.TableView"),
        ("dam", "Dam.TableView"),
        ("refereed", "Refereed.RefereedView"),
    ],
)
def test_a_view_fits_only_its_own_type(small_world, openapi, name, view):
    game = small_world.new_game(name, "AB", round_limit=1)
    if name == "refereed":
        game.rule("ask", text="Capital of Peru?")
        game.rule("roll", dice="2d6")
    states = [game.state("A"), game.state(), game.finish()]
    assert [fitting(openapi, "GameState", "view", each["view"]) for each in states] == [[view]] * 3


def test_a_game_that_waits_has_no_view(small_world, openapi):
    view = small_world.new_game(wait_for_all=True).state()["view"]
    assert fitting(openapi, "GameState", "view", view) == ["NoView"]


def test_a_field_says_what_it_means(openapi):
    hand = openapi["components"]["schemas"]["Dam.PlayerView"]["properties"]["hand"]
    assert "if the viewer may not see them" in hand["description"]


@pytest.mark.parametrize("name", ["evolution", "dam"])
def test_options_fit_their_own_type_first(small_world, openapi, name):
    game = small_world.new_game(name)
    options = Caller(small_world, MASTER).get(f"/games/{game.id}/settings")["options"]
    assert fitting(openapi, "GameDefaults", "options", options)[0] == f"{name.title()}.Options"
    assert fitting(openapi, "NewGame", "options", options) == [f"{name.title()}.SentOptions"]


def test_an_option_has_its_range(openapi):
    assert fitting(openapi, "NewGame", "options", {"fat_store": 3}) == ["Evolution.SentOptions"]
    assert fitting(openapi, "NewGame", "options", {"fat_store": 300}) == []


@pytest.mark.parametrize(
    ("rules", "view"),
    [(Goofspiel(), "Goofspiel.View"), (Bids(), "OtherView")],
    ids=["typed", "not"],
)
def test_a_package_is_typed_as_far_as_it_can_be(small_world, monkeypatch, rules, view):
    monkeypatch.setattr(document, "ALL_RULES", (*ALL_RULES, rules))
    monkeypatch.setitem(GAMES, rules.name, rules)
    schemas = create_app(small_world.site).openapi()["components"]["schemas"]
    forms = schemas["GameState"]["properties"]["view"]["anyOf"]
    assert {"$ref": f"#/components/schemas/{view}"} in forms
