"""Completing the OpenAPI document with what each installed game declares: its view and options."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any, Literal, get_type_hints

from fastapi import FastAPI
from pydantic import ConfigDict, TypeAdapter

from app.api.declared import OF_GAME
from app.api.problems import Problem
from app.engine.options import Counts, Number, Option
from app.engine.rules import AnyRules
from app.games import ALL_RULES, GAMES

logger = logging.getLogger(__name__)

INTRODUCTION = """
A program can do what a player or a game master does on the pages. Make a token under **My
details**, and send it as `Authorization: Bearer TOKEN`. To try the routes below, give it to
**Authorize**.

A bot takes three routes:

1. `GET /api/v1/events` stays open, and sends `event: turn` with the id of each game that waits.
2. `GET /api/v1/games/{game_id}` gives that game's `view`, `legal_moves` and `version`.
3. `POST /api/v1/games/{game_id}/moves` plays, as in `{"version": 7, "moves": ["draw"]}`. It
   answers with the new state. Go on while that has `legal_moves`.

`POST /api/v1/practice` starts a game to try it in. Turnpost's source has such a bot in
`examples/bot.py`, and the manual in `docs/api.md`.
"""

Schema = dict[str, Any]
_SCHEMAS = "#/components/schemas/"
_AS_ANSWERED = ConfigDict(
    use_attribute_docstrings=True, json_schema_serialization_defaults_required=True
)


def add_game_types(app: FastAPI) -> None:
    plain = app.openapi

    def typed() -> Schema:
        document = plain()
        if Problem.__name__ not in (schemas := document["components"]["schemas"]):
            _complete(schemas)
        return document

    app.openapi = typed  # type: ignore[method-assign]


def _complete(schemas: Schema) -> None:
    marked = [
        field
        for schema in schemas.values()
        for field in schema.get("properties", {}).values()
        if OF_GAME in field
    ]
    forms = {
        "view": list(_views(schemas)),
        "options": [*_options(schemas, "options"), _add(schemas, "OtherOptions", _ANY_OBJECT)],
        "sent options": [*_options(schemas, "sent options"), {"type": "null"}],
    }
    for field in marked:
        field.pop("type", None)
        field.pop("additionalProperties", None)
        field["anyOf"] = forms[field.pop(OF_GAME)]
    schemas[Problem.__name__] = Problem.model_json_schema()


_ANY_OBJECT = {"type": "object", "additionalProperties": True}


def _views(schemas: Schema) -> Iterator[Schema]:
    """Add each game's view. A client takes the first that fits, so the loosest comes last."""
    is_complete = True
    for rules in reversed(ALL_RULES):
        try:
            yield _view(schemas, rules)
        except Exception as error:  # A package's annotations can be anything.
            logger.warning("The view of %s has no type for the API: %s", rules.name, error)
            is_complete = False
    if is_complete:
        about = "The table before the game has started."
        yield _add(schemas, "NoView", {"type": "object", "maxProperties": 0, "description": about})
    else:
        yield _add(schemas, "OtherView", _ANY_OBJECT)


def _view(schemas: Schema, rules: AnyRules) -> Schema:
    prefix, view = _name_of(rules), get_type_hints(type(rules).view)["return"]
    # In a list, since a dataclass itself takes no configuration.
    adapter: TypeAdapter[Any] = TypeAdapter(list[view], config=_AS_ANSWERED)  # type: ignore[valid-type]
    whole = adapter.json_schema(mode="serialization", ref_template=f"{_SCHEMAS}{prefix}.{{model}}")
    parts = whole["$defs"]
    own = parts[whole["items"]["$ref"].rpartition(".")[2]]
    for name, part in parts.items():
        # The dot keeps a game's names apart from ours.
        schemas[f"{prefix}.{name}"] = part | {"title": prefix + name.removeprefix(prefix)}
    schemas[f"{prefix}.{own['title']}"]["description"] = f"The `view` of `{rules.name}`."
    return dict(whole["items"])


def _options(schemas: Schema, kind: Literal["options", "sent options"]) -> Iterator[Schema]:
    """Add each game's options: all of them in an answer, and any of them in a request."""
    is_sent = kind == "sent options"
    for rules in GAMES.values() if is_sent else reversed(ALL_RULES):
        if rules.options:
            name = f"{_name_of(rules)}.{'SentOptions' if is_sent else 'Options'}"
            about = {"description": f"The `options` of `{rules.name}`."}
            yield _add(schemas, name, _object_of(rules.options, is_sent) | about)


def _object_of(options: Sequence[Option], is_sent: bool) -> Schema:
    properties = {each.name: _value_of(each, is_sent) for each in options}
    rest = {"additionalProperties": False} if is_sent else {"required": list(properties)}
    return {"type": "object", "properties": properties, **rest}


def _value_of(option: Option, is_sent: bool) -> Schema:
    if isinstance(option, Number):
        value = _whole_number([option]) | {"default": option.default}
    elif isinstance(option, Counts):
        value = _object_of(option.numbers, is_sent)
    else:
        length = dict.fromkeys(("minItems", "maxItems"), len(option.numbers))
        value = {"type": "array", "items": _whole_number(option.numbers), **length}
    if is_sent:  # Null stands for the default.
        value["type"] = [value["type"], "null"]
    return value | {"description": f"{option.label}."}


def _whole_number(numbers: Sequence[Number]) -> Schema:
    low, high = min(each.low for each in numbers), max(each.high for each in numbers)
    return {"type": "integer", "minimum": low, "maximum": high}


def _name_of(rules: AnyRules) -> str:
    name = "".join(filter(str.isalnum, rules.name.title()))
    return name if GAMES[rules.name] is rules else f"{name}V{rules.version}"


def _add(schemas: Schema, name: str, schema: Schema) -> Schema:
    schemas[name] = {"title": name.replace(".", ""), **schema}
    return {"$ref": _SCHEMAS + name}
