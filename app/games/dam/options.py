"""What a game master may set."""

from app.engine.options import Number, Option, Series
from app.engine.phrase import _

OPTIONS: tuple[Option, ...] = (
    Series(
        "scores",
        _("The scores of each material’s four cards"),
        tuple(
            Number(f"score{number}", _("Score of card {number}", number=number), number, 1, 6)
            for number in (1, 2, 3, 4)
        ),
    ),
)
