"""Speakers' labels, which split a transcript into turns."""

from typing import NamedTuple

from ..annotate.tokens import LOWER_CASE
from ..english.grammar import words as word_set
from ..wordnet.inventory import ADJECTIVE, ADVERB
from .questions import BLANKS, MARKS
from .text import LINE, BatchText

LONGEST_LABEL = 12
"""In tokens."""
IN_LABELS = word_set("of the de van von speaker")
BEFORE_LABEL = frozenset({LINE, '"', "--"})
NO_SPEAKERS = word_set(
    "yes no yeah nope well ps p.s. note edit update rating warning spoiler spoilers example"
)
COURT_LABELS = ("q.", "a.")
"""Transcripts of hearings use these, with no colon."""


class Turn(NamedTuple):
    label: int
    start: int
    """Of what is said."""
    speaker: tuple[str, ...]


def find_turns(text: BatchText, start: int, end: int) -> list[Turn]:
    """The labelled turns between two positions. A speaker's next label starts no new turn."""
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
    turns = turns or _court_turns(text, start, end)
    return [turn for i, turn in enumerate(turns) if not i or turn.speaker != turns[i - 1].speaker]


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
