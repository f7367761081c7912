"""Where the questions and replies of a Doc are: sentences, speakers' turns and quotations."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from ..grammar import words as word_set
from ..tokens import LOWER_CASE
from .questions import BARE_TAG, BLANKS, FILLER, MARKS, YES_NO, Question, read_question
from .text import GAP, LINE, PARAGRAPH, Text

LONGEST_QUESTION = 80
LONGEST_LABEL = 9
PROSE_SENTENCES, PROSE_TOKENS, LONGEST_PROSE = 3, 14, 60
"""With no label to end it, a reply takes sentences until it has this many of either."""

SENTENCE_END = re.compile(rb"[.?]+")
AROUND_TURN = BLANKS | word_set("\" ' * - -- > ) ] _")
LABEL_MARKS = word_set("( ) [ ] , - * # ' _ of the de van") | {GAP}
NOT_SPEAKERS = word_set("ps p.s. note edit update rating warning spoiler spoilers example")
COURT_LABELS = ("q.", "a.")
RETORT = re.compile(
    r"(?:are you|you 're|you) (?:kidding|joking|serious|crazy|nuts|mad)(?: me)? \?"
    r"|(?:why not|who (?:knows|does n't|would n't|is n't)|honestly|seriously|me|how should i know) \?"
)
ASKS_BACK = re.compile(r"(?:is|are|was|were|do|does|did|have|has) \w+|is that .*")
SPEECH_VERBS = word_set(
    "asked asks said says replied replies answered answers wondered inquired enquired demanded "
    "whispered"
)


class Turn(NamedTuple):
    label: int
    start: int
    """Of what is said."""
    speaker: tuple[str, ...]


class Site(NamedTuple):
    """One exchange, by position."""

    doc: int
    start: int
    end: int
    words: list[str]
    question: Question
    reply_start: int
    reply_end: int


def find_sites(text: Text) -> Iterator[Site]:
    mark = text.marks.find(b"?")
    while mark >= 0:
        dialogue = Dialogue(text, text.doc_at(mark))
        yield from dialogue.sites()
        mark = text.marks.find(b"?", dialogue.end)


def given_site(text: Text, number: int, question_end: int) -> Site:
    """The site of a Doc that is known to be a question up to a character, then its reply."""
    dialogue = Dialogue(text, number)
    cut = bisect_right(text.offsets, question_end - 1, dialogue.start, dialogue.end)
    reply_start, reply_end = dialogue.trim(cut, dialogue.end)
    turn = dialogue.turn_at(reply_start, cut)
    if turn and turn.start < reply_end:
        reply_start, reply_end = dialogue.trim(turn.start, reply_end)
    mark = text.marks.rfind(b"?", dialogue.start, cut)
    start, end, words, question = dialogue.question_at(mark if mark >= 0 else cut - 1)
    while question.kind == FILLER and (mark := text.marks.rfind(b"?", dialogue.start, start)) >= 0:
        start, end, words, question = dialogue.question_at(mark)
    return Site(number, start, min(end, cut), words, question, reply_start, reply_end)


class Dialogue:
    def __init__(self, text: Text, number: int) -> None:
        self.text, self.number = text, number
        self.start, self.end = text.bounds[number]
        self.turns = self._turns()
        self._labels = [turn.label for turn in self.turns]

    def sites(self) -> Iterator[Site]:
        marks = self.text.marks
        mark = marks.find(b"?", self.start, self.end)
        while mark >= 0:
            start, end, words, question = self.question_at(mark)
            resume = end
            if question.kind in (YES_NO, BARE_TAG):
                reply_start, reply_end = self.trim(*self._reply(start, end))
                if reply_start < reply_end:
                    yield Site(self.number, start, end, words, question, reply_start, reply_end)
                    if not self.turns:
                        resume = reply_end
            mark = marks.find(b"?", resume, self.end)

    def question_at(self, mark: int) -> tuple[int, int, list[str], Question]:
        """The bounds, words and kind of the sentence that a question mark ends."""
        text, end = self.text, mark + 1
        while end < self.end and text.marks[end] in b"?." and text.word(end)[0] in "?!":
            end += 1
        start = self._sentence_start(mark)
        words = text.words(start, end)
        question = read_question(words)
        # A tag may stand alone after its statement: "It was good. Wasn't it?"
        if question.kind == BARE_TAG and start - 1 > self._turn_start(mark):
            if text.word(start - 1) == "." and not ASKS_BACK.fullmatch(
                " ".join(words[question.start : question.end])
            ):
                earlier = self._sentence_start(start - 1)
                words, statement = text.words(earlier, end), start - 1 - earlier
                start, question = earlier, Question(YES_NO, 0, statement)
        return start, end, words, question

    def turn_at(self, position: int, earliest: int) -> Turn | None:
        """The turn whose label covers a position."""
        index = bisect_right(self._labels, position) - 1
        is_there = index >= 0 and self.turns[index].label >= earliest
        return self.turns[index] if is_there else None

    def trim(self, start: int, end: int) -> tuple[int, int]:
        word = self.text.word
        while start < end and word(start) in AROUND_TURN:
            start += 1
        while start < end and word(end - 1) in BLANKS:
            end -= 1
        return start, end

    def _turn_start(self, position: int) -> int:
        turn = self.turn_at(position, 0) if self.turns else None
        return min(turn.start, position) if turn else self.start

    def _sentence_start(self, last: int) -> int:
        text, marks = self.text, self.text.marks
        floor = max(self._turn_start(last), last - LONGEST_QUESTION)
        start = max(marks.rfind(b".", floor, last), marks.rfind(b"?", floor, last), floor - 1) + 1
        dots = marks.rfind(b"~", start, last - 1) if start < last else -1
        if dots >= 0 and text.cases[dots + 1] != LOWER_CASE and text.word(dots + 1) != "i":
            start = dots + 1
        return min(self.trim(start, last)[0], last)

    def _reply(self, start: int, end: int) -> tuple[int, int]:
        """Empty if the question has no reply, or is not the last one of its turn."""
        following = bisect_right(self._labels, start)
        if following == len(self.turns):
            return (end, end) if following > 1 else self._prose_reply(end, self.end)
        turn = self.turns[following]
        if not following and self.trim(end, turn.label)[0] < turn.label:
            return self._prose_reply(end, turn.label)
        mark = self.text.marks.find(b"?", end, turn.label)
        while mark >= 0:
            _, after, _, question = self.question_at(mark)
            if question.kind != FILLER:
                return end, end
            mark = self.text.marks.find(b"?", after, turn.label)
        is_last = following + 1 == len(self.turns)
        return turn.start, self.end if is_last else self._labels[following + 1]

    def _prose_reply(self, question_end: int, limit: int) -> tuple[int, int]:
        text = self.text
        start = end = self.trim(self._after_speech_tag(question_end, limit), limit)[0]
        is_quoted = (
            start > question_end and text.word(start - 1) == '"' and start - 1 > question_end
        )
        horizon = min(limit, start + LONGEST_PROSE)
        for _ in range(PROSE_SENTENCES):
            match = SENTENCE_END.search(text.marks, end, horizon)
            if not match:
                return start, horizon if horizon == limit or end == start else end
            if b"?" in match[0]:
                sentence = text.words(end, match.start() + 1)
                if not RETORT.fullmatch(" ".join(sentence)):
                    if read_question(sentence).kind != FILLER:
                        break
            end = match.end()
            if (
                end - start >= PROSE_TOKENS
                or end == limit
                or text.word(end - 1) in (LINE, PARAGRAPH)
            ):
                break
            if is_quoted and text.word(end) == '"':
                break
        return start, end

    def _after_speech_tag(self, end: int, limit: int) -> int:
        """Pass over the "she asked." that follows a quoted question."""
        if end < limit and self.text.word(end) in ('"', "'"):
            match = SENTENCE_END.search(self.text.marks, end, min(limit, end + LONGEST_LABEL))
            words = self.text.words(end + 1, match.start()) if match else []
            if match and not SPEECH_VERBS.isdisjoint(words) and words[0] not in MARKS:
                return match.end()
        return end

    def _turns(self) -> list[Turn]:
        text, found = self.text, []
        colon = text.marks.find(b":", self.start, self.end)
        while colon >= 0:
            if turn := self._labelled_turn(colon):
                found.append(turn)
            colon = text.marks.find(b":", colon + 1, self.end)
        if not found and self.start < self.end:
            found = self._court_turns()
        # A speaker who goes on under a new label is still in the same turn.
        return [t for i, t in enumerate(found) if not i or t.speaker != found[i - 1].speaker]

    def _labelled_turn(self, colon: int) -> Turn | None:
        """A label opens a line or a sentence: "B:", "Dr. Lee:", "[00:12] ANN (host):"."""
        text, label = self.text, colon
        while label > self.start and colon - label <= LONGEST_LABEL:
            word = text.word(label - 1)
            if text.marks[label - 1] in b".?~" or word in (LINE, '"', "--"):
                break
            is_name = text.cases[label - 1] != LOWER_CASE or not word[0].isalpha()
            if not (is_name or word in LABEL_MARKS or label == colon or word == "speaker"):
                if ")" not in text.words(label, colon):
                    return None
            label -= 1
        speaker = tuple(w for w in text.words(label, colon) if w not in MARKS and ":" not in w)
        if not speaker or colon - label > LONGEST_LABEL or speaker[0] in NOT_SPEAKERS:
            return None
        return Turn(label, colon + 1, speaker)

    def _court_turns(self) -> list[Turn]:
        """ "Q." and "A.", which transcripts of hearings put first on a line."""
        text = self.text
        if text.word(self.trim(self.start, self.end - 1)[0]) not in COURT_LABELS:
            return []
        words = text.words(self.start, self.end)
        return [
            Turn(i, i + 1, (word,))
            for i, word in enumerate(words, self.start)
            if word in COURT_LABELS and (text.marks[i - 1] in b".?" or text.word(i - 1) in BLANKS)
        ]
