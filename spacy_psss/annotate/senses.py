"""One joint choice of part of speech and sense for every token.

A candidate's score is the sum of log-odds: how common its word class and sense are for the form,
the tag if there is one, letter case, the neighbours, and the dot product of the sense's vector
with that of its context.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from spacy.parts_of_speech import IDS as TAG_IDS

from ..english import grammar
from ..english.names import PERSONS
from ..storage import DATA, read_archive
from ..wordnet.inventory import (
    ADJECTIVE,
    ADVERB,
    FUNCTION_WORD,
    IMPOSSIBLE,
    NAME,
    NO_FORM,
    NO_SENSE,
    NOUN,
    PARTS_OF_SPEECH,
    VERB,
    WORD_CLASSES,
    Inventory,
    load_inventory,
)
from .tokens import LOWER_CASE, TITLE_CASE, FormMatcher, Tokens

TAG_EVIDENCE = {
    "NOUN": {NOUN: 9, ADJECTIVE: 1},
    "VERB": {VERB: 9, ADJECTIVE: 2},
    "ADJ": {ADJECTIVE: 9, VERB: 1},
    "ADV": {ADVERB: 9, ADJECTIVE: 1},
    # Taggers call most capitalised words proper nouns: "AWFUL", "Superb meal".
    "PROPN": {NAME: 9, NOUN: 7, ADJECTIVE: 8, VERB: 6, ADVERB: 6, FUNCTION_WORD: 6},
    **dict.fromkeys(
        ("ADP", "AUX", "CCONJ", "CONJ", "DET", "PART", "PRON", "SCONJ"), {FUNCTION_WORD: 9}
    ),
}
NAME_EVIDENCE = (IMPOSSIBLE, -1.7, 5.0, 9.5)
"""For a word with no telling capital, one that opens a sentence, one inside a sentence, and one
beside another such. Each form's own log-odds of being a name are added."""
CLASS_MARGIN = 1.0
"""Parts of speech this close to the best one are left for the senses' own scores to settle."""
NEIGHBOURS = np.array([-2, -1, 1, 2])[:, None]
SLOTS = ("previous", "next", "previous noun", "next noun", "described noun", "topic")
TOPIC_REACH = 4
"""Content words on each side that fill the topic slot."""
LARGEST_CONTEXT_VALUE = np.iinfo(np.int8).max // max(len(SLOTS) - 1, TOPIC_REACH)
"""Bounds one context word's say, so that the sum of the near slots, or of a side, fits int8."""
LARGEST_SENSE_VALUE = np.iinfo(np.int16).max // (3 * np.iinfo(np.int8).max)
"""Its product with the sum of those three fits int16."""
ENDINGS = 3
"""Neighbours weigh differently for a bare word, one in -s, and a participle: "was meant"."""
IS_NOUN_LIKE = np.isin(np.arange(WORD_CLASSES), (NOUN, NAME))
RAREST_SENSE = -4.0
"""A sense with a lower log prior all but never wins, and is not worth scoring."""
CANDIDATE_BLOCK = 2048
"""Vectors of this many candidates fit in the processor's cache."""

ALIKE = {"he": ["she"], "himself": ["herself"], "person": sorted(PERSONS)}
"""As context, these count as one word: who is meant must not change a neighbour's sense."""

Preference = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""(positions, candidate senses) -> log-odds to add."""


class Choice(NamedTuple):
    """By position in a batch: the word class and the sense id that were chosen."""

    classes: np.ndarray
    senses: np.ndarray
    is_scorable: np.ndarray
    """Not a function word, a name, a number, a unit or a time."""


class SenseContext(NamedTuple):
    """The words around each token that is to get a sense, as rows of the context tables."""

    near: np.ndarray
    """By slot, all but the topic, and by token: a context word."""
    topical: np.ndarray
    """The batch's content words in order."""
    places: np.ndarray
    """By token: its own place among those."""


class ContextReader:
    """Finds the words that tell a token's class and sense. Training reads through it too."""

    def __init__(self, inventory: Inventory, model: Mapping[str, np.ndarray]) -> None:
        self.vocabulary = model["vocabulary"]
        """By form: its row in the tables of sense context."""
        self._any_name = self.vocabulary[inventory.form(grammar.UNKNOWN)]
        self._class_words = model["class_words"]
        for first, others in ALIKE.items():
            alike = inventory.forms(others)
            for rows in (self.vocabulary, self._class_words):
                rows[alike[alike != NO_FORM]] = rows[inventory.form(first)]
        word_count = int(self._class_words.max()) + 1
        self._ending_rows = model["endings"].astype(np.uint16) * word_count
        self._neighbour_rows = np.arange(len(NEIGHBOURS))[:, None] * ENDINGS * word_count
        self.is_never_scored = inventory.mask(grammar.NEVER_SCORED)
        self._ends_sentence = inventory.mask(grammar.SENTENCE_ENDS)
        self._precedes_capital = self._ends_sentence | inventory.mask(grammar.OPENERS)
        self._is_wordlike = ~inventory.mask(
            grammar.PUNCTUATION | grammar.STAND_INS | grammar.LOWER_CASE_IN_TITLES
        )
        self._is_topical = ~self.is_never_scored | inventory.mask([grammar.EDGE])
        self._stands_for_noun = self._ends_sentence | inventory.mask(grammar.PRONOUNS)

    def class_context(self, forms: np.ndarray, positions: np.ndarray) -> np.ndarray:
        """Rows of the table of (neighbour, the token's own ending, the neighbour's word)."""
        neighbours = self._class_words.take(forms).take(positions + NEIGHBOURS)
        neighbours += self._ending_rows.take(forms.take(positions))
        return neighbours + self._neighbour_rows

    def capitals(self, tokens: Tokens, positions: np.ndarray) -> np.ndarray:
        """Index into NAME_EVIDENCE, for title-case tokens. They tell nothing In A Title."""
        forms = tokens.forms
        (ends,) = self._ends_sentence.take(forms).nonzero()
        is_plain = (tokens.cases == LOWER_CASE) & self._is_wordlike.take(forms)
        telling = np.logical_or.reduceat(is_plain, ends).take(ends.searchsorted(positions) - 1)
        is_inside = telling > self._precedes_capital.take(forms.take(positions - 1))
        signs = np.add(telling, is_inside, dtype=np.intp)
        if len(positions) > 1:
            is_part = is_inside > self.is_never_scored.take(forms.take(positions))  # not "I"
            (pairs,) = (
                is_part[1:] & is_part[:-1] & (positions[1:] - positions[:-1] == 1)
            ).nonzero()
            signs[pairs] = signs[pairs + 1] = len(NAME_EVIDENCE) - 1
        return signs

    def sense_context(
        self, forms: np.ndarray, classes: np.ndarray, positions: np.ndarray
    ) -> SenseContext:
        words = self.vocabulary.take(forms).astype(np.intp)
        words[classes == NAME] = self._any_name
        is_noun = IS_NOUN_LIKE.take(classes) | self._stands_for_noun.take(forms)
        (nouns,) = is_noun.nonzero()
        after = is_noun.cumsum().take(positions)
        previous_noun = nouns.take(after - 1 - is_noun.take(positions))
        next_noun = nouns.take(after)
        is_attributive = (next_noun - positions <= 3) & (classes.take(next_noun) == NOUN)
        described = np.where(is_attributive, next_noun, previous_noun)
        described *= classes.take(positions) == ADJECTIVE  # position 0 is an edge
        is_topical = self._is_topical.take(forms) | (classes < PARTS_OF_SPEECH)
        near = words.take(
            np.array((positions - 1, positions + 1, previous_noun, next_noun, described))
        )
        return SenseContext(
            near, words.compress(is_topical), is_topical.cumsum().take(positions - 1)
        )


class SenseChooser:
    """Chooses a word class and a sense for every token of a batch."""

    def __init__(self, inventory: Inventory, model: Mapping[str, np.ndarray]) -> None:
        self.inventory = inventory
        self.match_forms = FormMatcher(inventory)
        self.reader = ContextReader(inventory, model)
        self._class_evidence = model["class_evidence"].astype(np.float32).reshape(-1, WORD_CLASSES)
        vectors = model["context_vectors"]
        vectors.clip(-LARGEST_CONTEXT_VALUE, LARGEST_CONTEXT_VALUE, out=vectors)
        self._context_vectors = list(vectors)
        vectors = model["sense_vectors"]
        self._sense_vectors = vectors.clip(-LARGEST_SENSE_VALUE, LARGEST_SENSE_VALUE, out=vectors)
        self._ones = np.ones(vectors.shape[1], dtype=np.float32)
        self._scale = np.float32(model["scale"])
        self._tag_evidence = _tag_evidence()
        can_be_scored = inventory.class_priors[:, :PARTS_OF_SPEECH].max(axis=1) > IMPOSSIBLE
        self._has_choice = can_be_scored[inventory.class_patterns]

    def __call__(self, tokens: Tokens, preference: Preference | None = None) -> Choice:
        if (kept := tokens.unspaced) is None:
            return self._choose(tokens, preference)
        # A double space or a wrapped line must not part a word from its neighbours.
        own = {name: getattr(tokens, name).take(kept) for name in ("forms", "tags", "cases")}
        found = self._choose(
            replace(tokens, **own), preference and (lambda at, senses: preference(kept[at], senses))
        )
        choice = Choice(*(np.full(len(tokens.forms), x) for x in (FUNCTION_WORD, NO_SENSE, False)))
        for whole, part in zip(choice, found, strict=True):
            whole[kept] = part
        return choice

    def _choose(self, tokens: Tokens, preference: Preference | None) -> Choice:
        inventory, forms = self.inventory, tokens.forms
        (positions,) = self._has_choice.take(forms).nonzero()
        scores = self.class_scores(tokens, positions).T.copy()
        floor, best = np.maximum.reduce(scores), scores.argmax(axis=0)
        classes, senses = np.empty(len(forms), np.intp), np.empty(len(forms), np.intp)
        classes.fill(FUNCTION_WORD)
        senses.fill(NO_SENSE)
        classes[positions] = best
        is_close = (scores[:PARTS_OF_SPEECH] >= floor - CLASS_MARGIN) & (best < PARTS_OF_SPEECH)
        rows, parts = is_close.T.nonzero()
        rivals = positions.take(rows)
        groups = forms.take(rivals) * PARTS_OF_SPEECH + parts
        owners, places = inventory.expand(groups)
        priors = inventory.candidate_priors.take(places)
        if preference:
            priors += preference(rivals[owners], inventory.candidates[places])
        (likely,) = (priors > RAREST_SENSE).nonzero()
        if len(likely):
            owners = owners.take(likely)
            candidates = inventory.candidates.take(places.take(likely)).astype(np.intp)
            odds = priors.take(likely) + scores[parts, rows].take(owners)
            odds += self._context_odds(forms, classes, rivals, owners, candidates)
            positions, best_odds = rivals.take(owners), np.empty(len(forms), dtype=odds.dtype)
            best_odds.fill(-np.inf)
            np.maximum.at(best_odds, positions, odds)
            # In reverse, so that of two equal candidates the first is written last.
            winners = (odds == best_odds.take(positions)).nonzero()[0][::-1]
            positions = positions.take(winners)
            senses[positions] = candidates.take(winners)
            classes[positions] = parts.take(owners.take(winners))
        is_unscored = self.reader.is_never_scored.take(forms) | inventory.is_unscored.take(senses)
        return Choice(classes, senses, (classes < PARTS_OF_SPEECH) > is_unscored)

    def class_scores(self, tokens: Tokens, positions: np.ndarray) -> np.ndarray:
        inventory, forms = self.inventory, tokens.forms
        scores = np.add.reduce(
            self._class_evidence.take(self.reader.class_context(forms, positions), 0)
        )
        scores += inventory.class_priors.take(
            inventory.class_patterns.take(forms.take(positions)), 0
        )
        signs = tokens.tags.take(positions) * len(NAME_EVIDENCE)
        (titled,) = (tokens.cases.take(positions) == TITLE_CASE).nonzero()
        if len(titled):
            signs[titled] += self.reader.capitals(tokens, positions[titled])
        scores += self._tag_evidence.take(signs, 0)
        return scores

    def _context_odds(
        self,
        forms: np.ndarray,
        classes: np.ndarray,
        positions: np.ndarray,
        owners: np.ndarray,
        candidates: np.ndarray,
    ) -> np.ndarray:
        """Each candidate's dot product with the context of the position that owns it."""
        near, topical, places = self.reader.sense_context(forms, classes, positions)
        topics = self._context_vectors[-1].take(topical, 0)
        count = len(topics) - TOPIC_REACH + 1
        runs = topics[:count].copy()  # row i sums the TOPIC_REACH words from i on
        for step in range(1, TOPIC_REACH):
            runs += topics[step : step + count]
        nears = self._context_vectors[0].take(near[0], 0)
        for slot in range(1, len(near)):  # one at a time, since fresh memory is slow
            nears += self._context_vectors[slot].take(near[slot], 0)
        contexts = nears.astype(np.int16)
        contexts += runs.take(places - TOPIC_REACH, 0)
        contexts += runs.take(places + 1, 0)
        odds = np.empty(len(owners), dtype=np.float32)
        for start in range(0, len(owners), CANDIDATE_BLOCK):
            block = slice(start, start + CANDIDATE_BLOCK)
            products = contexts.take(owners[block], 0)
            products *= self._sense_vectors.take(candidates[block], 0)
            # Whole numbers this small are exact in float32, so batching never changes a choice.
            products.astype(np.float32).dot(self._ones, odds[block])
        return odds * self._scale


def _tag_evidence() -> np.ndarray:
    table = np.zeros((max(TAG_IDS.values()) + 1, len(NAME_EVIDENCE), WORD_CLASSES), np.float32)
    for tag, evidence in TAG_EVIDENCE.items():
        table[TAG_IDS[tag], :, list(evidence)] = np.array(list(evidence.values()))[:, None]
    table[:, :, NAME] += NAME_EVIDENCE
    return table.reshape(-1, WORD_CLASSES)


@cache
def load_chooser() -> SenseChooser:
    return SenseChooser(load_inventory(), read_archive("sense model", DATA / "senses.npz").arrays)
