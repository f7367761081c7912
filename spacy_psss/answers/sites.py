"""Where the yes/no questions of a Doc are, and the reply to each."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ..annotate.tokens import LOWER_CASE
from ..english.grammar import words as word_set
from .monologue import ENDING_WORDS, is_letter, is_rhetorical, is_unanswered_request
from .questions import BARE_TAG, BLANKS, FILLER, YES_NO, Question, read_question
from .replies import plain_statement, substance
from .speakers import find_turns
from .text import LINE, PARAGRAPH, BatchText

LONGEST_QUESTION = 80
LONGEST_SPEECH_TAG = 10
PROSE_SENTENCES, PROSE_TOKENS, LONGEST_PROSE = 3, 14, 60
"""With no label to end it, a reply takes sentences until it has this many of either."""

SENTENCE_END = re.compile(rb"[.?]+")
QUOTES = ('"', "'")
BEFORE_SPEECH = BLANKS | word_set("\" ' * - -- > ) ] _")
RETORT = re.compile(
    r"(?:(?:are you|you 're|you) (?:kidding|joking|serious|crazy|nuts|mad)(?: me)?|why not"
    r"|who (?:knows|does n't|would n't|is n't)|honestly|seriously|me|how should i know) \?"
)
"""Questions that are replies."""
ASKS_ANEW = re.compile(r"(?:is|are|was|were|do|does|did|have|has) \w+|is that .*")
"""Tags in form that, standing alone, are questions of their own: "Do you?"."""
SPEECH_VERBS = word_set(
    "ask asked asks said says replied replies answered answers wondered inquired enquired "
    "demanded whispered"
)


class Site(NamedTuple):
    """One exchange, by position."""

    doc: int
    start: int
    end: int
    words: list[str]
    question: Question
    reply_start: int
    reply_end: int


def find_sites(text: BatchText) -> Iterator[Site]:
    mark = text.marks.find(b"?")
    while mark >= 0:
        dialogue = Dialogue(text, text.doc_at(mark))
        yield from dialogue.sites()
        mark = text.marks.find(b"?", dialogue.end)


def given_site(text: BatchText, number: int, question_end: int) -> Site:
    """The site of a Doc that is known to be a question up to a character, then its reply."""
    dialogue = Dialogue(text, number)
    cut = bisect_right(text.offsets, question_end - 1, dialogue.start, dialogue.end)
    mark = max(text.marks.rfind(b"?", dialogue.start, cut), dialogue.start)
    start, end, words, question = dialogue.question_at(mark)
    while question.kind == FILLER and (mark := text.marks.rfind(b"?", dialogue.start, start)) >= 0:
        start, end, words, question = dialogue.question_at(mark)
    reply = dialogue.trim(cut, dialogue.end)
    for turn in dialogue.turns:
        if cut <= turn.label <= reply[0] < turn.start < dialogue.end:
            reply = dialogue.trim(turn.start, dialogue.end)
    return Site(number, start, end, words, question, *reply)


class Dialogue:
    """One Doc. Each search from a question mark is bounded, so time stays linear."""

    def __init__(self, text: BatchText, number: int) -> None:
        self.text, self.number = text, number
        self.start, self.end = text.bounds[number]
        self.turns = find_turns(text, self.start, self.end)
        self._labels = [turn.label for turn in self.turns]

    def sites(self) -> Iterator[Site]:
        marks = self.text.marks
        mark = marks.find(b"?", self.start, self.end)
        while mark >= 0:
            start, end, words, question = self.question_at(mark)
            resume = end
            if question.kind in (YES_NO, BARE_TAG):
                reply_start, reply_end = self.trim(*self._reply(start, end))
                site = Site(self.number, start, end, words, question, reply_start, reply_end)
                is_turn = self.turns and self._turn_start(reply_start) >= end
                if reply_start < reply_end and (is_turn or not self._is_monologue(site)):
                    yield site
                    # A speaker's turn may ask back, while a reply in prose holds no question.
                    resume = reply_start if is_turn else reply_end
            mark = marks.find(b"?", resume, self.end)

    def question_at(self, mark: int) -> tuple[int, int, list[str], Question]:
        """The bounds, words and kind of the sentence that a question mark ends."""
        text, end = self.text, mark + 1
        while end < self.end and text.marks[end] in b"?." and text.word(end)[0] in "?!":
            end += 1
        start = self._sentence_start(mark)
        words = text.words(start, mark + 1)
        question = read_question(words)
        if (
            question.kind == BARE_TAG  # after its statement: "It was good. Wasn't it?"
            and start - 1 > self._turn_start(mark)
            and text.word(start - 1) == "."
            and not ASKS_ANEW.fullmatch(" ".join(words[question.start : question.end]))
        ):
            stop, start = start - 1, self._sentence_start(start - 1)
            words, question = text.words(start, stop), Question(YES_NO, 0, stop - start)
        return start, end, words, question

    def trim(self, start: int, end: int) -> tuple[int, int]:
        word = self.text.word
        while start < end and word(start) in BEFORE_SPEECH:
            start += 1
        while start < end and word(end - 1) in BLANKS:
            end -= 1
        return start, end

    def _is_monologue(self, site: Site) -> bool:
        asked = site.words[site.question.start : site.question.end]
        following = self.text.words(site.reply_start, site.reply_end)
        if is_rhetorical(asked):
            return True
        is_run_on = site.end == site.reply_start
        is_written = is_unanswered_request(site.words, following, is_run_on) or self._is_letter
        return is_written and not plain_statement(asked, following[substance(following) :])

    @cached_property
    def _is_letter(self) -> bool:
        start, end = self.trim(self.start, self.end)
        words = self.text.words
        return is_letter(words(start, start + 2), words(max(start, end - ENDING_WORDS), end))

    def _turn_start(self, position: int) -> int:
        begun = bisect_right(self._labels, position)
        return min(self.turns[begun - 1].start, position) if begun else self.start

    def _sentence_start(self, last: int) -> int:
        text, marks = self.text, self.text.marks
        floor = max(self._turn_start(last), last - LONGEST_QUESTION)
        while last > floor and text.word(last - 1) in ("!", ".", ".."):
            last -= 1  # "You sold it!?"
        start = max(marks.rfind(b".", floor, last), marks.rfind(b"?", floor, last), floor - 1) + 1
        dots = marks.rfind(b"~", start, last - 1)
        if dots >= 0 and text.cases[dots + 1] != LOWER_CASE and text.word(dots + 1) != "i":
            start = dots + 1
        while start < last and text.word(start) in BEFORE_SPEECH:
            start += 1
        return start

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
        after = self._after_question(question_end, limit)
        start = end = self.trim(after, limit)[0]
        is_quoted = start > after and text.word(start - 1) == '"'
        horizon = min(limit, start + LONGEST_PROSE)
        for _ in range(PROSE_SENTENCES):
            match = SENTENCE_END.search(text.marks, end, horizon)
            if not match:
                return start, horizon if horizon == limit or end == start else end
            if b"?" in match[0] and not self._is_reply_in_question_form(end, match.start() + 1):
                break
            end = match.end()
            if end - start >= PROSE_TOKENS or end == limit:
                break
            last, following = text.words(end - 1, end + 1)
            if last in (LINE, PARAGRAPH) or following == LINE or (is_quoted and following == '"'):
                break
        return start, end

    def _is_reply_in_question_form(self, start: int, end: int) -> bool:
        words = self.text.words(start, end)
        if len(words) > 6:
            return words[-4:] == [",", "you", "know", "?"]
        return bool(RETORT.fullmatch(" ".join(words))) or read_question(words).kind == FILLER

    def _after_question(self, end: int, limit: int) -> int:
        """Where a reply can begin: after the "she asked.", and nowhere if the sentence goes on."""
        text = self.text
        closer = text.word(end) if end < limit else ""
        if closer == ")":
            return limit
        if closer in QUOTES and text.offsets[end] == text.end_of(end - 1):
            end += 1
            stop = SENTENCE_END.search(text.marks, end, min(limit, end + LONGEST_SPEECH_TAG))
            words = text.words(end, stop.start()) if stop else []
            if stop and not SPEECH_VERBS.isdisjoint(words) and '"' not in words:
                return stop.end()
            if text.cases[end] == LOWER_CASE and text.word(end).isalpha():
                return limit
        return limit if text.word(end) in (",", ";") else end
