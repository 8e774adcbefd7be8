"""Reading a list of people: rows from a spreadsheet, lines from a mail, or both."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from app.engine.phrase import _
from app.engine.refusals import Refusal
from app.spreadsheets.cells import rows_of, tidy, without_hint
from app.spreadsheets.columns import Column, columns_of, full_name, having
from app.spreadsheets.decoding import as_text
from app.spreadsheets.guessing import Header, Roles, name_roles
from app.spreadsheets.headings import meaning
from app.spreadsheets.questions import Role
from app.spreadsheets.recipients import (
    INFIX,
    Listed,
    addresses_in,
    plain_name,
    recipients,
    without_prefix,
)
from app.spreadsheets.rows import Row

PEOPLE_ROLES = (Role.PLAYER, Role.FIRST_NAME, Role.LAST_NAME, Role.EMAIL, Role.IGNORED)

_SEPARATORS = ("\t", ";", ",", "|", "  ", " ")
_MOST_LINES = 2000
_MOST_COLUMNS = 150  # Outlook exports about 90.
_MOST_TITLE_LINES = 5
_NO_ADDRESS = re.compile(
    r"[-–/?]*|(geen|no|none)( e?-?mail\w*)?|onbekend|unknown|n\.?v\.?t\.?", re.I
)
# A title, or the other lines above a mail that was copied.
_NO_PERSON = re.compile(r"(sent|date|subject|verzonden|datum|onderwerp) ?:.*|[^@]*:\s*", re.I)
_LONGEST_LINE = 60_000  # 500 people from one line of a mail.
_RULE = re.compile(r"[-=_:+|;,\s]*")


def read_people(text: str, chosen: Mapping[str, Role]) -> tuple[list[Listed], list[Column]]:
    """Read the people in a text, and the columns of its main table if it has one."""
    numbered = enumerate(without_hint(as_text(text)).split("\n"), start=1)
    lines = {number: line for number, line in numbered if not _RULE.fullmatch(line)}
    if len(lines) > _MOST_LINES:
        raise Refusal(_("This has more than {most} rows. Import it in parts.", most=_MOST_LINES))
    if any(len(line) > _LONGEST_LINE for line in lines.values()):
        raise Refusal(_("Give each member a line, like: Name <name@example.org>"))
    people, columns = _under_header(lines, chosen) or _without_header(lines, chosen)
    return _with_lone_addresses(sorted(people, key=lambda person: person.line)), columns


def _under_header(
    lines: Mapping[int, str], chosen: Mapping[str, Role]
) -> tuple[list[Listed], list[Column]] | None:
    for number, line in list(lines.items())[:_MOST_TITLE_LINES]:
        if "@" in line:
            return None
        for separator in _SEPARATORS:
            header = _row(number, line, separator)
            is_first = number == min(lines)
            if _is_header(header, separator) and (is_first or len(header.filled) > 1):
                below = {n: each for n, each in lines.items() if n > number and each != line}
                people, columns = _headed_table(header, below, separator, chosen)
                if people:
                    titles = tuple(
                        tidy(each).strip(";,") for n, each in lines.items() if n < number
                    )
                    people[0] = people[0]._replace(left_out=titles + people[0].left_out)
                return people, columns
    return None


def _is_header(row: Row, separator: str) -> bool:
    header = Header(row)
    if separator == " " and not all(meaning(cell).kind for cell in row.cells):
        return False
    return bool(name_roles(header) or header.every("email"))


def _headed_table(
    header: Row, lines: Mapping[int, str], separator: str, chosen: Mapping[str, Role]
) -> tuple[list[Listed], list[Column]]:
    # Single spaces stand in names too, and lines from a mail may be pasted below a table.
    is_table = separator != " " and len(header.filled) > 1
    rows = [_row(n, line, separator) for n, line in lines.items() if is_table and separator in line]
    if not rows:
        return _without_header(lines, chosen)
    roles = name_roles(Header(header)) or _name_roles(rows)
    if mail := [at for at in Header(header).every("email") if _has_addresses(rows, at)] or [
        at for at in range(len(header.cells)) if _has_addresses(rows, at) and at not in roles
    ]:
        roles[mail[0]] = Role.EMAIL
    else:
        roles |= dict.fromkeys(Header(header).plain("email")[:1], Role.EMAIL)
    columns = columns_of(header, rows, roles, chosen)
    people = [_person(row, columns) for row in rows]
    for number, line in lines.items():
        if separator not in line:
            people += recipients(number, tidy(without_prefix(line)))
    return people, columns


def _without_header(
    lines: Mapping[int, str], chosen: Mapping[str, Role]
) -> tuple[list[Listed], list[Column]]:
    people: list[Listed] = []
    # Lines with the same separator and the address in the same place are one table.
    tables: dict[tuple[str, int | None], list[Row]] = defaultdict(list)
    for number, line in ((number, without_prefix(line)) for number, line in lines.items()):
        if _NO_PERSON.fullmatch(line):
            continue
        if separator := _separator(line, tables):
            row = _row(number, line, separator)
            mail = next((at for at, cell in enumerate(row.cells) if addresses_in(cell)), None)
            tables[separator, mail].append(row)
        else:
            people += recipients(number, tidy(line))
    for separator, mail in sorted(tables, key=lambda key: -len(tables[key])):
        if mail is not None:
            tables[separator, mail] += tables.pop((separator, None), [])
    main: list[Column] = []
    for (_sep, mail), rows in sorted(tables.items(), key=lambda table: -len(table[1])):
        roles = ({} if mail is None else {mail: Role.EMAIL}) | _name_roles(rows)
        columns = columns_of(None, rows, roles, {} if main else chosen)
        others = having(columns, Role.IGNORED) if main else []
        for row in rows:
            left_out = tuple(filter(None, (row.cell(column.position) for column in others)))
            people.append(_person(row, columns)._replace(left_out=left_out))
        main = main or columns
    return people, main


def _separator(line: str, tables: Mapping[tuple[str, int | None], Sequence[Row]]) -> str:
    """What stands between the line's cells. Empty if it is no row of a table."""
    count = len({address.casefold() for address in addresses_in(line)})
    if "\t" in line.strip() and (count < 2 or "<" not in line):
        return "\t"
    if count > 1 or re.search(r"[<\[]", line):
        return ""
    for separator in (";", ",", "|", "  "):
        cells = _row(0, line, separator).filled
        is_alone = any(addresses_in(cell) and not plain_name(cell) for cell in cells)
        goes_on = not count and any(sep == separator for sep, _mail in tables)
        if separator in line and ((len(cells) > 1 and is_alone) or goes_on):
            return separator
    return ""


def _row(number: int, line: str, separator: str) -> Row:
    try:
        cells = next((row.cells for row in rows_of(line, separator)), [])
    except Refusal:  # A lone quotation mark is part of a name.
        cells = [tidy(cell) for cell in line.split(separator)]
    return Row(number, cells[:_MOST_COLUMNS])


def _has_addresses(rows: Sequence[Row], column: int) -> bool:
    return any(addresses_in(row.cell(column)) for row in rows)


def _name_roles(rows: Sequence[Row]) -> Roles:
    """Take the first column of words for the name, with the next if it has only first names."""
    words: dict[int, list[str]] = {}
    for at in range(max(len(row.cells) for row in rows)):
        names = [name for row in rows if (name := plain_name(row.cell(at)))]
        lettered = sum(2 * sum(map(str.isalpha, name)) > len(name) for name in names)
        if 2 * lettered > len(names):
            words[at] = names
    if not words:
        return {}
    first = min(words)
    is_whole = 2 * sum(" " in name for name in words[first]) > len(words[first])
    has_infix = first + 2 in words and all(map(INFIX.match, words.get(first + 1, ())))
    last = [at for at in (first + 1, first + 2)[: 1 + has_infix] if at in words]
    if is_whole or not last or any(_has_addresses(rows, at) for at in (first, *last)):
        return {first: Role.PLAYER}
    return {first: Role.FIRST_NAME} | dict.fromkeys(last, Role.LAST_NAME)


def _person(row: Row, columns: Sequence[Column]) -> Listed:
    whole = full_name(row, having(columns, Role.PLAYER, Role.FIRST_NAME, Role.LAST_NAME))
    cells = [row.cell(column.position) for column in having(columns, Role.EMAIL)]
    typed = next((cell for cell in cells if not _NO_ADDRESS.fullmatch(cell)), "")
    # A cell that is no address is kept, to be refused by name.
    address, *more = addresses_in(typed) or [typed]
    address = address or next(iter(addresses_in(whole)), "")
    name = plain_name(whole)
    left_out = tuple(other for other in more if address.casefold() not in other.casefold())
    return Listed(row.number, name, address, left_out, bool(re.search("[<>]|.@", name)))


def _with_lone_addresses(people: Sequence[Listed]) -> list[Listed]:
    """Join a name and an address on the next line, if the whole list is written that way."""
    names, addresses = people[::2], people[1::2]
    if (
        len(people) < 4
        or len(people) % 2
        or not all(
            not name.address and not mail.name and mail.line == name.line + 1
            for name, mail in zip(names, addresses, strict=True)
        )
    ):
        return list(people)
    return [n._replace(address=mail.address) for n, mail in zip(names, addresses, strict=True)]
