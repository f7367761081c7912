"""A whole run of the default model: count, fit, and keep what held-out reviews bear out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

from ..annotate.pooling import ToneScale
from ..errors import CorpusError, PsssError
from ..lexicon.lexicon import Lexicon, load
from ..registry import models
from . import report
from .anchored import AnchoredBHEM
from .config import Model, Trained
from .copies import Copies
from .corpus import Corpus, Shard
from .counting import PRIOR, count_corpus, count_shard
from .counts import FINGERPRINT_RANGE, CountTable
from .direction import facing_up
from .held_out import HeldOutTerms, HeldOutTexts, TextCheck, are_enough, tone_scale_of
from .lean_fitting import FOLDS, TermMatrix

NO_FOLD = FOLDS
KEPT = "The base lexicon's values are kept: "


@models.register("psss.anchored_bhem.v1")
def make_anchored_bhem(
    prior_strength: float,
    topic_factor: float,
    most_reviews: float,
    contrary_discount: float,
    iterations: int,
    lean_variance: float = 5.0,
) -> Model:
    if not lean_variance > 0:
        raise PsssError(f"The model's lean_variance must be a number above 0, not {lean_variance}.")
    settings = prior_strength, topic_factor, most_reviews, contrary_discount, iterations
    return partial(adapt, AnchoredBHEM(*settings), lean_variance)


def adapt(model: AnchoredBHEM, lean_variance: float, corpus: Corpus, base: Lexicon) -> Trained:
    texts = HeldOutTexts()
    copies = Copies(key for table in corpus.counts.values() for key, _ in table.sample)
    if corpus.reviews is not None:
        corpus.reviews = texts.taken_from(copies.removed_from(corpus.reviews))
    counted = count_corpus(corpus, with_sample=True)
    if len(counted.ratings) < 2:
        raise CorpusError(
            f"Apart from copies, every review has the rating {counted.ratings[0]:g}. "
            "Training needs reviews with at least two ratings."
        )
    fingerprint = (counted.fingerprint + copies.fingerprint) % FINGERPRINT_RANGE
    counted = replace(counted, fingerprint=fingerprint)
    table = facing_up(counted, corpus.lowest_is_best)

    learned = base.meta.get("learned_from", [])
    if learned == [fingerprint]:
        base = load(PRIOR)  # the base is the prior plus these very reviews
    elif fingerprint in learned and (not table.sample or "tone_scales" in base.meta):
        note = "The base lexicon has learned these very reviews, so they are not counted twice."
        return Trained(base, [note], counted)
    ratings = table.ratings[:: -1 if corpus.lowest_is_best else 1].tolist()
    folds = texts.folds(dict(zip(counted.ratings.tolist(), ratings, strict=True)))
    lexicon, lines = Adaptation(model, lean_variance, table, folds, base).run()
    notes = [f"Left out as copies of other reviews: {copies.count:,}."] if copies.count else []
    return Trained(lexicon, [*notes, *lines, *report.movers(base, lexicon)], counted)


class Choice(NamedTuple):
    """How much of the new evidence a lexicon takes."""

    moves_senses: bool
    trust: float
    """What the new leans are multiplied by."""


@dataclass
class Adaptation:
    """Fits senses, leans and tone to one count table, and checks them on held-out reviews."""

    model: AnchoredBHEM
    lean_variance: float
    table: CountTable
    folds: dict[int, Shard]
    base: Lexicon

    def __post_init__(self) -> None:
        self._senses_without: Callable[[int], Lexicon] = cache(self._fit_senses)

    def run(self) -> tuple[Lexicon, list[str]]:
        moved = self._senses_without(NO_FOLD)
        if not self.table.sample:
            note = "These counts hold no pairs and no held-out reviews, so only senses are learned."
            return self._with_bases_spans(moved), [note]
        matrix = TermMatrix(self.table.sample, self.table.ratings, self.base)
        if not are_enough(matrix.sides):
            return self._unmoved(), [
                KEPT + "there are too few low or high ratings to test a change."
            ]
        terms = HeldOutTerms(matrix, self.lean_variance)
        if not terms.follow_the_text():
            reason = "held-out ratings cannot be told from their reviews. Check the rating column."
            return self._unmoved(), [KEPT + reason]

        check = TextCheck(self.folds, self.table.ratings)
        has_texts, usual = are_enough(check.sides), tone_scale_of(self.base)
        before = check.quality(lambda _: self.base, usual) if has_texts else terms.quality(0, usual)
        for choice in self._choices(terms.trust):
            scales = terms.tone_scales(choice.trust)
            without = partial(self._lexicon, choice, terms, scales)
            if has_texts:
                after = check.quality(without, scales["learned"])
            else:
                after = terms.quality(choice.trust, scales["learned"])
            if after.auc >= before.auc:
                lexicon = without(NO_FOLD)
                docs = [doc for fold in check.docs.values() for doc in fold]
                lines = [*report.gains(before, after), *self._taken(choice, lexicon, has_texts)]
                return lexicon, [*lines, *report.telling_pairs(lexicon, docs)]
        reason = f"no change beat its held-out AUC of {before.auc:.3f}. More reviews may help."
        return self._unmoved(), [KEPT + reason]

    def _choices(self, trust: float) -> list[Choice]:
        """From the one that takes most."""
        with_leans = [Choice(True, trust), Choice(False, trust)] if trust else []
        return [*with_leans, Choice(True, 0.0)]

    def _taken(self, choice: Choice, lexicon: Lexicon, has_texts: bool) -> Iterator[str]:
        if choice.trust:
            count = len(lexicon.arrays.get("lean_keys", ()))
            yield f"{count:,} words and pairs of these reviews now count in a text's orientation."
        else:
            yield "These reviews' own words and pairs did not help, so they are left out."
        if not choice.moves_senses:
            yield "Moving senses did not help, so they keep their values."
        elif not has_texts:
            yield "Those figures leave out the moved senses, which only the texts can test."

    def _lexicon(
        self, choice: Choice, terms: HeldOutTerms, scales: dict[str, ToneScale], fold: int
    ) -> Lexicon:
        senses = self._senses_without(fold) if choice.moves_senses else self._unmoved()
        arrays = {k: v for k, v in senses.arrays.items() if k not in ("lean_keys", "leans")}
        leans = terms.leans_without(fold).added_to(self.base, choice.trust)
        meta = {"tone_scales": {name: list(scale) for name, scale in scales.items()}}
        return Lexicon(senses.meta | meta, arrays | leans)

    def _fit_senses(self, fold: int) -> Lexicon:
        if self.table.fingerprint in self.base.meta.get("learned_from", []):
            return self.base  # the bundled lexicon knows the senses of IMDb, and not its pairs
        table = replace(self.table, sample={})
        if fold in self.folds:
            table -= count_shard(self.folds[fold])
        return self.model.fit(table, self.base)

    def _unmoved(self) -> Lexicon:
        """The base's values, with this corpus's description and evidence."""
        moved, arrays = self._senses_without(NO_FOLD), self.base.arrays
        is_kept = moved.arrays["counted_rows"] < len(arrays["known"])
        evidence = {name: moved.arrays[name][is_kept] for name in ("counted_rows", "counts")}
        evidence["profiles"] = moved.arrays["profiles"]
        return self._with_bases_spans(Lexicon(moved.meta, arrays | evidence))

    def _with_bases_spans(self, lexicon: Lexicon) -> Lexicon:
        """Keep the leans and tones that the base has from earlier training."""
        meta = {k: v for k, v in self.base.meta.items() if k == "tone_scales"}
        arrays = {k: v for k, v in self.base.arrays.items() if k in ("lean_keys", "leans")}
        return Lexicon(lexicon.meta | meta, lexicon.arrays | arrays)
