"""The times in subtitles and meeting transcripts, and the speakers' names that stand by them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..english import grammar
from ..english.grammar import words as word_set

LONGEST_LINE = 120
NO_SPEAKERS = word_set(
    "yes no yeah nope well ps p.s. note edit update rating warning spoiler spoilers example"
)
NO_NAMES = NO_SPEAKERS | grammar.PREPOSITIONS | word_set("maybe sure okay ok only not till")
"""A line such as "Around 10:30" is speech."""

TIME = re.compile(r"\d:\d")
_TIME = r"\d{1,3}:\d\d?(?::\d\d?)?(?:[.,]\d{1,3})?(?: ?[AaPp][Mm])?"
_STAMP = rf"[\[(]?{_TIME}(?: *(?:-->|[-–,]) *{_TIME})?[\])]?"
_WORD = r"[^\W\d_a-z][\w.'’-]*"
_NAME = rf"\[?(?:{_WORD}(?:,? (?:{_WORD}|\d+|de|van|von)){{0,4}}|@?[a-z][\w.-]*)(?: \([^()]*\))?\]?"
_BETWEEN = r"(?:\s+|\s*[-–—|•,:]\s*)"
NAME = re.compile(rf"{_NAME}(?<!\.):?")
STAMP_LINE = re.compile(
    rf"(?:(?P<before>{_NAME}){_BETWEEN}(?:(?:Today|Yesterday) at )?)?{_STAMP}"
    rf"(?: +[a-z]+:\S+)*(?(before)|(?:{_BETWEEN}(?P<after>{_NAME})(?<!\.))?):?"
)
LEADING_STAMP = re.compile(rf"{_STAMP}(?=\s)")
CUE_NUMBER = re.compile(r"\d+|[\da-f]{8}-[\da-f/-]+")
LINE = re.compile(r"\S(?:[^\n]*\S)?")


class Heading(NamedTuple):
    """Characters that nobody says: a time, with the cue's number or the speaker's name."""

    start: int
    end: int
    speaker: str
    """Empty if it names none."""


def find_headings(text: str) -> Iterator[Heading]:
    lines = list(LINE.finditer(text))
    stamps = {
        i: match["before"] or match["after"] or ""
        for i, line in enumerate(lines[:-1])
        if len(line[0]) <= LONGEST_LINE and (match := STAMP_LINE.fullmatch(line[0]))
    }
    stamps = {i: name for i, name in stamps.items() if not name or _is_name(name)}
    # A line beside the time is a name only if every time has one there, with speech after it.
    side = next((step for step in (-1, 1) if _are_named(lines, stamps, step)), 0)
    leading = {i: m for i, line in enumerate(lines) if (m := LEADING_STAMP.match(line[0]))}
    for i, line in enumerate(lines):
        if i in stamps:
            first, last = sorted((i, i + side))
            if first and "-->" in line[0] and CUE_NUMBER.fullmatch(lines[first - 1][0]):
                first -= 1
            speaker = lines[i + side][0] if side else stamps[i]
            yield Heading(lines[first].start(), lines[last].end(), speaker)
        elif i in leading and (len(leading) > 1 or line[0][0] in "[("):
            yield Heading(line.start(), line.start() + leading[i].end(), "")


def _is_name(text: str) -> bool:
    words = text.lower().split()
    return len(text) <= LONGEST_LINE and words[0] not in NO_NAMES and bool(NAME.fullmatch(text))


def _are_named(lines: list[re.Match[str]], stamps: dict[int, str], step: int) -> bool:
    return all(
        not name
        and 0 <= i + step < len(lines) - 1
        and _is_name(lines[i + step][0])
        and i + 2 not in stamps
        for i, name in stamps.items()
    )
