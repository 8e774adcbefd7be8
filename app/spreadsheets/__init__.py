"""Reading and writing tables as spreadsheets save and open them."""

from app.spreadsheets.decoding import MOST_BYTES
from app.spreadsheets.questions import Answers, Question, Role
from app.spreadsheets.results import Reading, examine, read_results
from app.spreadsheets.rows import ResultRow
from app.spreadsheets.sheets import file_as_text
from app.spreadsheets.writing import write_csv

__all__ = [
    "MOST_BYTES",
    "Answers",
    "Question",
    "Reading",
    "ResultRow",
    "Role",
    "examine",
    "file_as_text",
    "read_results",
    "write_csv",
]
