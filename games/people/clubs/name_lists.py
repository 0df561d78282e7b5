"""Reads a list of names as a leader pastes it, and suggests a nickname for each. He checks them before any is made."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import chain, count

from accounts.names import LONGEST_NAME, RESERVED, name_key

FIRST_NAME = r"(first|given|nick) ?names?|nombres?|prénoms?|vornamen?|الاسم الأول"
LAST_NAME = r"(last|family|sur) ?names?|apellidos?|nom( de famille)?|nachnamen?|(اسم )?العائلة"
ANY_NAME = r"((full|child'?s?|pupil'?s?|student'?s?) )?names?|noms?|namen?|الاسم|الأسماء"
PEOPLE = r"child(ren)?|kids|pupils?|students?|players?|members?|alumn[oa]s?|élèves?|schüler(innen)?|kinder|الطلاب"
# How far down a heading is looked for.
TOP_LINES = 5
# A number or a bullet before a name.
MARKER = re.compile(r"^\s*(?:[#(]?\d+\s*[.):-]*|[-–—*•·◦▪])\s*")
# A spreadsheet puts a cell that has a line break in quotation marks.
QUOTED_CELL = re.compile(r'(?<![^\t;,\r\n])"(?:[^"]|"")*"(?![^\t;,\r\n])')
NOT_IN_A_NICKNAME = re.compile(r"[^\w .'’\-\u0300-\u036f\u064b-\u065f\u0900-\u0dff]")


@dataclass(frozen=True)
class Line:
    # It helps the leader to tell the children apart, and is never stored.
    pasted: str
    # Empty for what looks like a heading.
    nickname: str


def read_list(text: str, *, taken: Collection[str] = ()) -> list[Line]:
    """`taken` are the names that the club has already."""
    rows = _rows(text)
    # Whatever stands above the columns' heading is a title.
    top = next((number for number, row in enumerate(rows[:TOP_LINES]) if _name_columns(row)), 0)
    columns = _name_columns(rows[top]) if rows else []
    people = [[] if number < top or _is_heading(row) else _words(row, columns) for number, row in enumerate(rows)]
    nicknames = iter(_nicknames([words for words in people if words], taken))
    return [
        Line(" ".join(filter(None, row)), next(nicknames) if words else "")
        for row, words in zip(rows, people, strict=True)
    ]


def _rows(text: str) -> list[list[str]]:
    visible = (letter for letter in unicodedata.normalize("NFKC", text) if unicodedata.category(letter) != "Cf")
    lines = [line for line in _lines("".join(visible)) if line.strip()]
    if len(lines) == 1 and "\t" not in lines[0]:
        lines = re.split("[,;،]", lines[0])
    separator = _separator_of(lines)
    # Line by line, so that a stray quotation mark cannot swallow the names after it.
    rows = (next(csv.reader([line], delimiter=separator), []) for line in lines)
    cells = ([" ".join(cell.split()) for cell in row] for row in rows)
    return [row for row in cells if any(letter.isalpha() for cell in row for letter in cell)]


def _lines(text: str) -> list[str]:
    """A line break within a cell begins no new line, unless that cell is the whole list."""
    if QUOTED_CELL.fullmatch(text.strip()):
        return text.splitlines()
    return QUOTED_CELL.sub(lambda cell: " ".join(cell[0].splitlines()), text).splitlines()


def _separator_of(lines: list[str]) -> str:
    """A heading decides. Without one, a comma is taken to stand within a name."""
    of_a_heading = (
        mark for line in lines[:TOP_LINES] for mark in "\t;," if mark in line and _name_columns(line.split(mark))
    )
    anywhere = (mark for mark in "\t;" if any(mark in line for line in lines))
    return next(chain(of_a_heading, anywhere), "\t")


def _is(pattern: str, cell: str) -> bool:
    return bool(re.fullmatch(pattern, cell.strip(' :"'), re.IGNORECASE))


def _is_heading(row: list[str]) -> bool:
    return bool(_name_columns(row)) or any(_is(PEOPLE, cell) for cell in row) or row[-1].endswith(":")


def _name_columns(heading: list[str]) -> list[int]:
    """The first name's column comes first."""
    patterns = (FIRST_NAME, ANY_NAME, LAST_NAME)
    return list(dict.fromkeys(n for pattern in patterns for n, cell in enumerate(heading) if _is(pattern, cell)))


def _words(row: list[str], columns: list[int]) -> list[str]:
    cells = [row[number] for number in columns if number < len(row)] or row
    name = re.sub(r"\(.*?\)|\S*@\S*", "", " ".join(MARKER.sub("", cell) for cell in cells))
    # "Smith, John", as registers have it.
    last, _, first = name.partition(",")
    words = NOT_IN_A_NICKNAME.sub(" ", f"{first} {last}").split()
    words = [word.lstrip("._-'’").rstrip(".") for word in words if any(map(str.isalpha, word))]
    return [word.title() if (len(word) > 2 and word.isupper()) or word.islower() else word for word in words]


def _nicknames(people: list[list[str]], taken: Iterable[str]) -> list[str]:
    """The first name alone. Where that is not enough, the last name's initial, and then a number."""
    used = {*map(name_key, taken), *RESERVED}
    namesakes = Counter(name_key(words[0]) for words in people)
    nicknames = []
    for first, *others in people:
        first = first[: LONGEST_NAME - 4]
        with_initial = [f"{first} {others[-1][0]}"] if others else []
        plain = [] if namesakes[name_key(first)] > 1 and others else [first]
        choices = chain(plain, with_initial, (f"{first} {number}" for number in count(2)))
        nicknames.append(next(choice for choice in choices if name_key(choice) not in used))
        used.add(name_key(nicknames[-1]))
    return nicknames
