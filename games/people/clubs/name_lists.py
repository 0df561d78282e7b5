"""Reads a list of names as a leader pastes it, and suggests a nickname for each child.

No heading is understood, in any language. The leader points at the first child's given name, which tells the column,
the row where the children begin, and whether the family name comes first.
"""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count, dropwhile, takewhile
from typing import NamedTuple

from accounts.names import LONGEST_NAME, belongs_in_a_name, keys_of, name_key, normalised

MOST_COLUMNS = 30
# Only this much of a cell is read, since the rest can only be a note.
LONGEST_CELL = 100
# A number or a bullet before a name.
MARKER = re.compile(r"^\s*(?:[#(]?\d+\s*[.):-]+|\d+\s|[-–—*•·◦▪])\s*")
# A spreadsheet puts a cell that has a line break in quotation marks.
QUOTED_CELL = re.compile(r'(?<![^\t;,\r\n])"(?:[^"]|"")*"(?![^\t;,\r\n])')
# Arabic given names that are written as two words, such as Abd Allah and Nour al-Din.
TWO_WORD_NAME = re.compile(r"(?:عبد|أبو|ابو|أم) \S+|\S+ (?:الدين|الله|الهدى)\b|\S+")

Row = list[str]


class Place(NamedTuple):
    row: int
    column: int
    word: int


@dataclass(frozen=True)
class Line:
    # The child's full name, by which the leader tells the lines apart. It is never stored or printed.
    pasted: str
    # Empty if the line seems to hold no child.
    nickname: str
    # The line is unlike the others, so the leader should look at it.
    is_doubtful: bool = False


class Name(NamedTuple):
    given: str
    # Only its first letters are used, to tell namesakes apart.
    family: str = ""
    is_doubtful: bool = False


def lines_of(text: str) -> list[str]:
    """A line break within a cell begins no new line, unless that cell is the whole list."""
    if not QUOTED_CELL.fullmatch(text.strip()):
        text = QUOTED_CELL.sub(lambda cell: " ".join(cell[0].splitlines()), text)
    lines = [line for line in text.splitlines() if any(map(str.isalpha, line))]
    is_a_sentence = len(lines) == 1 and not re.search(r"[\t\d]", lines[0])
    return re.split("[,;،、，]", lines[0]) if is_a_sentence else lines


def rows_of(lines: Sequence[str]) -> list[Row]:
    # A table that is copied from a PDF or a mail has runs of spaces between its columns.
    is_spaced = ["\t" not in line and "  " in line.strip() for line in lines]
    if all(is_spaced[-3:]) or 2 * sum(is_spaced) > len(lines):
        lines = _with_tabs(lines)
    unquoted = [QUOTED_CELL.sub("", line) for line in lines]
    separator = max("\t;,،", key=lambda mark: 2 * sum(mark in line for line in unquoted) >= len(lines))
    # Parse line by line, so that a stray quotation mark cannot swallow the names after it.
    rows = (next(csv.reader([line], delimiter=separator), []) for line in lines)
    return [[" ".join(cell.split())[:LONGEST_CELL] for cell in row[:MOST_COLUMNS]] for row in rows]


def _with_tabs(lines: Sequence[str]) -> list[str]:
    """If the columns line up, a cell goes to the column that it stands in, so that an empty cell shifts no note."""
    rows = [{cell.start(): cell[0] for cell in re.finditer(r"\S+(?: \S+)*", line)} for line in lines]
    starts = sorted({start for row in rows for start in row})
    if len(starts) <= max(map(len, rows), default=0) + 1 and any("   " in line.strip() for line in lines):
        return ["\t".join(row.get(start, "") for start in starts) for row in rows]
    return ["\t".join(row.values()) for row in rows]


def pieces_of(cell: str) -> list[str]:
    """What the leader can point at: words, or the characters of a name that is written with no space."""
    words = _words(cell)
    return list(words[0]) if _is_unspaced(words) else words


def nicknames_of(rows: Sequence[Row], first: Place, *, taken: Collection[str] = ()) -> list[Line]:
    """`first` is the first child's given name. `taken` are the names that the club has already."""
    # A list of several pages repeats its headings.
    children = [row for row in rows[first.row :] if row not in rows[: first.row]]
    cells = [_cell(row, first.column) for row in children]
    names = _names(cells, first.word)
    if not all(name.family for name in names if name.given):
        beside = _family_names(children, first.column)
        cells = [
            cell if name.family else f"{cell} {one}".strip()
            for cell, name, one in zip(cells, names, beside, strict=True)
        ]
        names = [
            name._replace(family=name.family or _family(_words(one))) for name, one in zip(names, beside, strict=True)
        ]
    names = [_checked(name, row, children[0]) for name, row in zip(names, children, strict=True)]
    return [
        Line(cell or next(filter(None, row), ""), nickname, name.is_doubtful or " " in nickname)
        for row, cell, name, nickname in zip(children, cells, names, _nicknames(names, taken), strict=True)
    ]


def _checked(name: Name, row: Row, first: Row) -> Name:
    """Blanks a row of totals, which has numbers where the first has words, and flags a row of another length."""
    pairs = [(cell, usual) for cell, usual in zip(row, first, strict=False) if cell and usual]
    if sum(cell[0].isdigit() != usual[0].isdigit() for cell, usual in pairs) > 1:
        return Name("", is_doubtful=True)
    return name._replace(is_doubtful=True) if len(row) != len(first) else name


def _cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def _words(cell: str) -> list[str]:
    """The words of the name in a cell. Leading ids are skipped, and the name ends at a date or a number."""
    text = re.sub(r"\(.*?\)|\S*@\S*", "", MARKER.sub("", normalised(cell)[:LONGEST_CELL]))
    visible = (letter for letter in text if unicodedata.category(letter) != "Cf")
    text = "".join(letter if letter in "'’" or belongs_in_a_name(letter) else " " for letter in visible)
    tokens = filter(None, (word.lstrip("._-'’").rstrip(".") for word in TWO_WORD_NAME.findall(" ".join(text.split()))))
    words = list(takewhile(_is_a_word, dropwhile(lambda token: not _is_a_word(token), tokens)))
    # Lower-case words after a capitalised name are a note, so drop them.
    return list(dropwhile(str.islower, words[::-1]))[::-1] if words and words[0].istitle() else words


def _is_a_word(token: str) -> bool:
    return token[0].isalpha() and not token[1:2].isdigit()


def _is_unspaced(words: list[str]) -> bool:
    return len(words) == 1 and unicodedata.east_asian_width(words[0][0]) == "W"


def _names(cells: list[str], family_length: int) -> list[Name]:
    """`family_length` is how many pieces stand before the given name in the first cell."""
    all_words = [_words(cell) for cell in cells]
    lengths = [len(words) for words in all_words if words]
    is_given_only = not family_length and 2 * lengths.count(1) > len(lengths)
    usual = min(Counter(lengths).most_common(1)[0][0], lengths[0])
    has_numbers = any(map(str.isdigit, MARKER.sub("", cells[0])))
    names = []
    for cell, words in zip(cells, all_words, strict=True):
        is_a_sum = len(words) == 1 and not has_numbers and re.search(r"\s\d", MARKER.sub("", cell))
        if not words or ":" in MARKER.sub("", cell) or is_a_sum:
            names.append(Name("", is_doubtful=True))
        elif _is_unspaced(words):
            is_unlike = family_length > 0 and len(words[0]) != len(all_words[0][0])
            names.append(Name(words[0][family_length:], is_doubtful=is_unlike))
        elif is_given_only:
            names.append(Name(_cased(words[:2])))
        elif family_length:
            names.append(_family_first(cell, words, family_length, lengths[0]))
        else:
            names.append(_given_first(cell, words, usual))
    return names


def _family_first(cell: str, words: list[str], place: int, length: int) -> Name:
    """Reads a name whose given name is at `place` among `length` words, unless a comma or capitals show where it is."""
    after_the_capitals = takewhile(str.istitle, dropwhile(str.isupper, words)) if words[0].isupper() else ()
    if marked := _words(re.split("[,،]", f"{cell},")[1]) or list(after_the_capitals):
        return Name(_cased(marked[:2]), _family(words))
    # A word too many may be a second family name or a note, and neither may become a nickname.
    given = [] if len(words) > length == place + 1 else words[: place + 1][-1:]
    return Name(_cased(given), _family(words[:-1]), len(words) != length)


def _given_first(cell: str, words: list[str], usual: int) -> Name:
    before_the_capitals = list(takewhile(str.istitle, words)) if words[-1].isupper() else []
    is_doubtful = "," in cell or (not before_the_capitals and len(words) > usual)
    return Name(_cased(before_the_capitals[:2] or words[:1]), _family(words[1:][-1:]), is_doubtful)


def _family(words: list[str]) -> str:
    """The family name, or "" in a script such as Chinese, where a single initial would give the whole name away."""
    return words[0].title() if words and not _is_unspaced(words[:1]) else ""


def _cased(words: list[str]) -> str:
    """Title-cases the words, and removes the second dot that Python leaves when it lowers a Turkish İ."""
    cased = (word.title() if (len(word) > 2 and word.isupper()) or word.islower() else word for word in words)
    return " ".join(cased).replace("i\N{COMBINING DOT ABOVE}", "i")


def _family_names(children: list[Row], given: int) -> list[str]:
    """The column beside the given names that looks most like names."""
    beside = ([_cell(row, column) for row in children] for column in (given + 1, given - 1) if column >= 0)
    columns = [[cell if len(cell) > 1 and not re.search(r"[\d@]", cell) else "" for cell in one] for one in beside]
    return max(columns, key=lambda column: len(set(column) - {""}))


def _nicknames(names: list[Name], taken: Iterable[str]) -> list[str]:
    """Each child's given name, made unique where needed by a letter or two of the family name, and then by a number."""
    used = {key for name in taken for key in keys_of(name)}
    starts = Counter(
        name_key(f"{name.given} {start}") for name in names for start in {"", name.family[:1], name.family[:2]}
    )
    numbers = {key: count(2) for key in starts}
    nicknames = []
    for name in names:
        given = name.given[: LONGEST_NAME - 4].strip()
        options = [f"{given} {name.family[:letters]}".strip() for letters in range(3)]
        numbered = (f"{given} {number}" for number in numbers[name_key(name.given)])
        choices = chain((one for one in options if starts[name_key(one)] <= 1), options[1:2], numbered)
        nicknames.append(next(one for one in choices if not keys_of(one) & used) if given else "")
        used.update(keys_of(nicknames[-1]))
    return nicknames
