"""Request and answer models that follow from a dataclass's declared fields."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, create_model

from app.fields import declared_in
from app.game_settings import GameSettings

OF_GAME = "x-of-game"
"""Marks a field whose type is each game's own. `document.py` fills that in."""
GameView = Annotated[Any, Field(json_schema_extra={OF_GAME: "view"})]
GameOptions = Annotated[dict[str, Any], Field(json_schema_extra={OF_GAME: "options"})]
SentOptions = Annotated[dict[str, Any] | None, Field(json_schema_extra={OF_GAME: "sent options"})]


class Sent(BaseModel):
    """A request, in which an unknown field is a mistake."""

    model_config = ConfigDict(extra="forbid")


def model_of(cls: type, name: str, /, *, is_answer: bool = False, **more: Any) -> Any:
    """Make a model with the class's fields and `more`. In a request, null means the default."""
    for each in declared_in(cls):
        is_optional, about = not (each.is_required or is_answer), f"{each.field.label}."
        field = Field(each.default, alias=each.api_name, description=about, **each.field.schema())
        more[each.attribute] = (each.type | None if is_optional else each.type, field)
    return create_model(name, __base__=Sent, **more)


def given(sent: BaseModel, cls: type) -> dict[str, Any]:
    """The values that a request gives for the class's fields, with the default for a null."""
    values = {name: getattr(sent, name) for name in sent.model_fields_set}
    return {
        each.attribute: each.default if values[each.attribute] is None else values[each.attribute]
        for each in declared_in(cls)
        if each.attribute in values
    }


SentSettings = model_of(GameSettings, "SentSettings", options=(SentOptions, None))
GameDefaults = model_of(
    GameSettings, "GameDefaults", is_answer=True, game=(str, ...), options=(GameOptions, ...)
)
