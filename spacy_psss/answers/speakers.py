"""Speakers' labels, which split a transcript into turns."""

from bisect import bisect_left
from typing import NamedTuple

from ..annotate.tokens import LOWER_CASE
from ..english.grammar import words as word_set
from ..wordnet.inventory import ADJECTIVE, ADVERB
from .questions import BLANKS, MARKS
from .text import LINE, BatchText
from .timestamps import NO_SPEAKERS, TIME, find_headings

LONGEST_LABEL = 12
"""In tokens."""
IN_LABELS = word_set("of the de van von speaker")
BEFORE_LABEL = frozenset({LINE, '"', "--"})
COURT_LABELS = ("q.", "a.")
"""Transcripts of hearings use these, with no colon."""


class Turn(NamedTuple):
    """Where a speaker takes over."""

    label: int
    start: int
    """Of what is said."""
    speaker: tuple[str, ...]


def find_turns(text: BatchText, start: int, end: int) -> list[Turn]:
    """The labelled turns between two positions. A speaker's next label starts no new turn."""
    turns = (
        _timed_turns(text, start, end)
        or _turns_at_colons(text, start, end)
        or _court_turns(text, start, end)
    )
    return [turn for i, turn in enumerate(turns) if not i or turn.speaker != turns[i - 1].speaker]


def _timed_turns(text: BatchText, start: int, end: int) -> list[Turn]:
    """Also blanks every heading, so that a sentence can run on into the next subtitle."""
    number = text.marks.find(b"#", start, end)
    while number >= 0 and not TIME.search(text.word(number)):
        number = text.marks.find(b"#", number + 1, end)
    if number < 0:
        return []
    turns = []
    for heading in find_headings(text.as_typed(start, end)):
        first, after = (bisect_left(text.offsets, place, start, end) for place in heading[:2])
        if heading.speaker:
            turns.append(Turn(first, after, (heading.speaker,)))
        first -= first > start and text.word(first - 1) in BLANKS
        after += text.word(after) in BLANKS
        runs_on = text.marks[first - 1] not in b".?" and text.cases[after] == LOWER_CASE
        if first < after:
            text.blank(first, after, not runs_on)
    return turns


def _turns_at_colons(text: BatchText, start: int, end: int) -> list[Turn]:
    turns: list[Turn] = []
    speakers = set()
    colon = text.marks.find(b":", start, end)
    while colon >= 0:
        turn = _turn_before(text, turns[-1].start if turns else start, colon, not turns)
        if not turn and (last_word := (text.word(colon - 1),)) in speakers:
            turn = Turn(colon - 1, colon + 1, last_word)  # the turn before had no full stop
        if turn:
            turns.append(turn)
            speakers.add(turn.speaker)
        colon = text.marks.find(b":", colon + 1, end)
    return turns


def _turn_before(text: BatchText, earliest: int, colon: int, is_first: bool) -> Turn | None:
    """A label opens a line or a sentence: "B:", "bob:", "Dr. Lee:", "[00:12] ANN (host):"."""
    label, in_brackets, has_plain_word = colon, text.word(colon) != ":", False
    while label > earliest and text.marks[label - 1] not in b".?~":
        word = text.word(label - 1)
        if word in BEFORE_LABEL:
            break
        if word in ("(", ")"):
            in_brackets = word == ")"
        elif word[0].isalpha() and not in_brackets and word not in IN_LABELS:
            has_plain_word |= text.cases[label - 1] == LOWER_CASE
        label -= 1
        if colon - label > LONGEST_LABEL:
            return None
    if label == earliest and not is_first:
        return None  # "B: Easy: ..."
    speaker = tuple(w for w in text.words(label, colon) if w not in MARKS and ":" not in w)
    if not speaker or speaker[0] in NO_SPEAKERS or (has_plain_word and len(speaker) > 1):
        return None
    is_remark = text.is_scored[colon - 1] and text.classes[colon - 1] in (ADJECTIVE, ADVERB)
    if is_remark and len(speaker[-1]) > 2 and text.word(label - 1) == "?":
        return None  # "Was it good? Terrible: we left early."
    return Turn(label, colon + 1, speaker)


def _court_turns(text: BatchText, start: int, end: int) -> list[Turn]:
    found: list[Turn] = []
    mark = text.marks.find(b"?", start, end)
    while mark >= 0 and not found:
        after = mark + 1 + (text.word(mark + 1) in BLANKS)
        if text.word(after) == COURT_LABELS[1]:
            found = [
                Turn(i, i + 1, (word,))
                for i, word in enumerate(text.words(start, end), start)
                if word in COURT_LABELS
                and (text.marks[i - 1] in b".?" or text.word(i - 1) in BLANKS)
            ]
        mark = text.marks.find(b"?", mark + 1, end)
    return found
