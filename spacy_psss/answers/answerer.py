"""From the exchanges of a batch to a verdict on each."""

from collections.abc import Sequence

from spacy.tokens import Doc

from ..annotator import Batch
from ..inventory import ADJECTIVE, NO_SENSE, load_glossary
from ..lexicon import Lexicon
from .comparison import Comparer
from .exchanges import NO, UNCERTAIN, YES, Verdict, store_exchange
from .paper import paper_answer
from .pivots import Pivot, find_pivots, question_pivot
from .replies import plain_statement, substance
from .text import Text
from .turns import Site, find_sites, given_site

LONGEST_REPLY = 60


class Answerer:
    def __init__(self, lexicon: Lexicon, mode: str) -> None:
        self._comparer, self._mode = Comparer(lexicon), mode

    def annotate(self, docs: Sequence[Doc], batch: Batch, prefix: str) -> None:
        text = Text(docs, batch)
        for site in list(find_sites(text)):
            verdict = self._judge(text, site)
            places = (
                text.offsets[site.start],
                text.end_of(site.end - 1),
                text.offsets[site.reply_start],
            )
            store_exchange(
                text.doc, prefix, text.as_typed(site.start, site.reply_end), places, verdict
            )

    def answer_pairs(
        self, docs: Sequence[Doc], batch: Batch, question_ends: list[int]
    ) -> list[Verdict]:
        text = Text(docs, batch)
        return [self._judge(text, given_site(text, *pair)) for pair in enumerate(question_ends)]

    def _judge(self, text: Text, site: Site) -> Verdict:
        text.doc = text.docs[site.doc]
        words = text.words(site.reply_start, min(site.reply_end, site.reply_start + LONGEST_REPLY))
        first = substance(words)
        core, start = (
            site.words[site.question.start : site.question.end],
            site.start + site.question.start,
        )
        asked = question_pivot(find_pivots(text, start, core, is_question=True), start, core)
        replied = find_pivots(text, site.reply_start + first, words[first:], is_question=False)
        if self._mode == "paper":
            other = max(
                (p for p in replied if p.word_class == ADJECTIVE),
                key=lambda p: p.role,
                default=None,
            )
            if not asked or not other or asked.word_class != ADJECTIVE:
                return Verdict(UNCERTAIN, 0.0, "The question or the reply has no known adjective.")
            (value,) = self._comparer.similarities(text, [(asked.position, other.position)])
            reason = f"The similarity of '{asked.word}' and '{other.word}' is {value:+.2f}."
            return Verdict(
                paper_answer(value),
                0.5 + abs(value) / 4,
                reason,
                abs(value) >= 1,
                False,
                _names(asked, other),
            )
        if statement := plain_statement(words, first):
            return Verdict(
                statement.answer, 0.9, "The reply says so outright.", statement.is_strong
            )
        if asked and (matches := self._comparer.matches(text, asked, replied, site.reply_start)):
            vote = sum(match.vote for match in matches)
            match = max(matches, key=lambda m: m.vote * vote)
            reason = f"'{match.replied.word}' {'agrees' if vote > 0 else 'disagrees'} with '{asked.word}'."
            return Verdict(
                YES if vote > 0 else NO,
                0.8,
                reason,
                match.gap >= 0,
                False,
                _names(match.asked, match.replied),
            )
        return Verdict(UNCERTAIN, 0.5, "The reply has no word to compare with the question.")


def _names(*pivots: Pivot) -> str:
    return " ".join(load_glossary().names[p.sense] for p in pivots if p.sense != NO_SENSE)
