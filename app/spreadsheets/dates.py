"""Recognising a date, however it is written."""

import re

_MONTHS = "jan feb maa|mar|mrt apr mei|may jun jul aug sep okt|oct nov dec"
_WEEKDAY = r"(?:(?:ma|di|wo|do|vr|za|zo|mo|tu|we|th|fr|sa|su)[a-z]{0,7}\.?,? )?"
_TIME = r"(?:[ T](?P<time>\d\d?:\d\d(?::\d\d)?))?"
_FORMS = [
    re.compile(_WEEKDAY + form + _TIME, re.IGNORECASE)
    for form in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>\d\d|\d{4})",
        r"(?P<day>\d\d?)/(?P<month>\d\d?)(?P<year>)",
        r"(?P<day>\d\d?)[- ](?P<month>[a-z]{3,9})\.?(?:[- ](?P<year>\d\d|\d{4}))?",
        r"(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?),? (?P<year>\d{4})",
    )
]


def date_key(text: str) -> str | None:
    """A key that is the same for `2/4/22`, `2 april 2022` and `2022-04-02`. None for no date.

    It only compares dates and is never shown, so it does no harm that the day is put first.
    """
    for form in _FORMS:
        if (found := form.fullmatch(text)) and (month := _month(found["month"])):
            year, time = (found["year"] or "")[-2:], (found["time"] or "").lstrip("0")
            return f"{int(found['day'])}/{month}/{year} {re.sub('(:00)+$', '', time)}".strip()
    return None


def _month(text: str) -> int | None:
    if text.isdecimal():
        return int(text)
    return next(
        (n for n, start in enumerate(_MONTHS.split(), 1) if re.match(start, text.lower())), None
    )
