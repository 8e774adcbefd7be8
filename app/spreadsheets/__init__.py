"""Reading and writing tables as spreadsheets save and open them."""

from app.spreadsheets.rows import ResultRow

__all__ = ["ResultRow"]
