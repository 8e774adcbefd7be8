"""Reading and writing tables as spreadsheets save and open them."""

from app.spreadsheets.decoding import MOST_BYTES, as_text
from app.spreadsheets.results import read_results
from app.spreadsheets.rows import ResultRow, at_row
from app.spreadsheets.writing import write_csv

__all__ = ["MOST_BYTES", "ResultRow", "as_text", "at_row", "read_results", "write_csv"]
