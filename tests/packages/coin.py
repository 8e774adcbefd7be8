"""The smallest game, with the files that it needs: each player passes once a round."""

from dataclasses import dataclass

from app.game_kit import Move, Offer, Rules, UnreadableMove, _

PASS = Move("pass")
FILES = {
    "templates/mail.txt": '{{ _("Round {round}", round=turns.round) }} in the first edition\n',
    **{
        f"templates/rules.{code}.html": f'{{% extends "rules/common.{code}.html" %}}'
        f"{{% block play %}}<p>Rulebook {code}</p>{{% endblock %}}"
        + "".join(
            f"{{% block {x} %}}-{{% endblock %}}" for x in ("cautious_turn", "moves", "credit")
        )
        for code in ("en", "nl")
    },
}


@dataclass(frozen=True)
class View:
    passes: int


class Coin(Rules):
    name, version, title = "coin", 1, _("Coin")
    player_counts = range(2, 5)
    has_cards = has_secrets = False

    def set_up(self, options, step):
        return 0

    def read_move(self, text):
        if text != "pass":
            raise UnreadableMove(_("Say pass."))
        return PASS

    def legal_moves(self, board, seat):
        return [PASS]

    def apply(self, board, move, step):
        step.tell("passed", step.seat)
        if board == 5:
            step.call_last_round()
        step.end_turn()
        return board + 1

    def fingerprint(self, board):
        return board

    def view(self, board, viewpoint):
        return View(board)

    def cautious_move(self, view):
        return PASS

    def offers(self, view):
        return [Offer(_("Pass"), ("pass",))]

    def describe(self, event, names):
        return _("{name} passes.", name=names[event.seat])
