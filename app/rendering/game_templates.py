"""Loading a game's templates, which are named `NAME/FILE` wherever their files are."""

import logging
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, Template, TemplateNotFound
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.loaders import split_template_path
from jinja2.runtime import Context

from app.engine.refusals import BadSetup
from app.engine.rules import AnyRules
from app.games import GAMES, find_rules
from app.resources import DEFAULT_TEMPLATES, TEMPLATES, game_file

logger = logging.getLogger(__name__)


class GameLoader(FileSystemLoader):
    """Finds Turnpost's templates, and each game's: of a given version, or else the newest."""

    def __init__(self, versions: Mapping[str, int]) -> None:
        super().__init__(TEMPLATES)
        self._versions = versions

    def rules_of(self, template: str) -> AnyRules | None:
        game = template.partition("/")[0]
        if game not in GAMES:
            return None
        try:
            return find_rules(game, self._versions[game]) if game in self._versions else GAMES[game]
        except BadSetup:
            return GAMES[game]

    def load(
        self, environment: Environment, name: str, globals: MutableMapping[str, Any] | None = None
    ) -> Template:
        load = super().load
        if not (self.rules_of(name) and name.partition("/")[2].startswith("pitch.")):
            return load(environment, name, globals)

        def own_or_nothing(context: Context) -> Iterator[str]:
            # The front page shows every game's pitch, and one that fails must not stop it.
            try:
                yield "".join(own().root_render_func(context))
            except Exception:
                if context.get("is_checked"):
                    raise
                logger.exception("The template %s fails", name)

        own = cache(lambda: load(environment, name, globals))
        guarded = environment.from_string("", globals)
        guarded.root_render_func = own_or_nothing
        return guarded

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        if (rules := self.rules_of(template)) is None:
            return super().get_source(environment, template)
        name = "/".join(split_template_path(template)[1:])
        if not (path := game_file(rules, name)).is_file():
            raise TemplateNotFound(template)
        source = path.read_text(encoding="utf-8")
        if name.startswith("rules."):
            # Around rules in another language, Turnpost's own chapters stay in the reader's.
            written, asked = (each.replace("rules", "rules/common") for each in (path.name, name))
            source = source.replace(written, asked)
        return source, str(path), lambda: True


class OwnWords(Extension):
    """Ties `_`, `ngettext` and `picture` in a game's own template to its rules.

    This is done while compiling: at run time, a template cannot be told from one that it extends.
    """

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        bound, tokens = self._first_arguments(stream), list(stream)
        uses = [
            (place, token.value)
            for place, token in enumerate(tokens)
            if token.type == "name" and token.value in bound and tokens[place - 1].type != "dot"
        ]
        calls = {
            place
            for place, _name in uses
            if [each.type for each in tokens[place + 1 : place + 2]] == ["lparen"]
            and not tokens[place - 1].test("name:macro")
        }
        # A template that has a `picture` of its own, such as a macro, keeps it.
        if any(name == "picture" and place not in calls for place, name in uses):
            calls -= {place for place, name in uses if name == "picture"}
        for place, token in enumerate(tokens):
            yield Token(token.lineno, "name", f"own_{token.value}") if place in calls else token
            if place - 1 in calls:
                yield Token(token.lineno, "string", bound[tokens[place - 1].value])
                yield Token(token.lineno, "comma", ",")

    def _first_arguments(self, stream: TokenStream) -> dict[str, str]:
        loader = self.environment.loader
        rules = loader.rules_of(stream.name or "") if isinstance(loader, GameLoader) else None
        if rules is None or Path(stream.filename or "").is_relative_to(DEFAULT_TEMPLATES):
            return {}
        module = type(rules).__module__
        return {"_": module, "ngettext": module, "picture": f"{rules.name}/v{rules.version}"}
