"""One joint choice of part of speech and sense for every token.

A candidate's score is the sum of log-odds: how common its word class and sense are for the form,
the tag if there is one, letter case, the neighbours, and the dot product of the sense's vector
with that of its context.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from spacy.parts_of_speech import IDS as TAG_IDS

from . import grammar
from .inventory import (
    ADJECTIVE,
    ADVERB,
    FUNCTION_WORD,
    IMPOSSIBLE,
    NAME,
    NO_SENSE,
    NOUN,
    PARTS_OF_SPEECH,
    VERB,
    WORD_CLASSES,
    Inventory,
    load_inventory,
)
from .storage import DATA, read_archive
from .tokens import LOWER_CASE, PADDING, TITLE_CASE, FormMatcher, Tokens, form_mask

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
NAME_EVIDENCE = (IMPOSSIBLE, -2.0, 5.0)
"""For a word with no telling capital, one that opens a sentence, and one inside a sentence."""
CLASS_MARGIN = 1.0
"""Parts of speech this close to the best one are left for the senses' own scores to settle."""
NEIGHBOURS = np.array([-2, -1, 1, 2])[:, None]
TOPIC_WORDS = np.array([k for k in range(1 - PADDING, PADDING) if k])[:, None]
SLOTS = ("previous", "next", "previous noun", "next noun", "described noun", "topic")
SLOT_OF_ROW = np.array([*range(len(SLOTS) - 1)] + [len(SLOTS) - 1] * len(TOPIC_WORDS))[:, None]
SCORE_STEPS = 1024

Preference = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""(positions, candidate senses) -> log-odds to add."""


class Choice(NamedTuple):
    classes: np.ndarray
    senses: np.ndarray
    is_scorable: np.ndarray
    """Neither a function word nor a name."""


class ContextReader:
    """Finds the words that tell a token's class and sense. Training reads through it too."""

    def __init__(self, inventory: Inventory, vocabulary: np.ndarray) -> None:
        self.inventory = inventory
        self.vocabulary = vocabulary
        """By form: its row in the tables of context words."""
        self.is_never_scored = form_mask(inventory, grammar.NEVER_SCORED)
        self._ends_sentence = form_mask(inventory, grammar.SENTENCE_ENDS)
        self._precedes_capital = self._ends_sentence | form_mask(inventory, grammar.OPENERS)
        self._is_wordlike = ~form_mask(
            inventory, grammar.PUNCTUATION | grammar.STAND_INS | grammar.LOWER_CASE_IN_TITLES
        )
        self._is_topical = ~self.is_never_scored | form_mask(inventory, [grammar.EDGE])
        self._stands_for_noun = self._ends_sentence | form_mask(inventory, grammar.PRONOUNS)

    def capitals(self, tokens: Tokens, positions: np.ndarray) -> np.ndarray:
        """Index into NAME_EVIDENCE. Capitals tell nothing in A Sentence Like This."""
        forms = tokens.forms
        sentences = self._ends_sentence[forms].cumsum()
        has_plain_word = np.zeros(sentences[-1] + 1, dtype=bool)
        has_plain_word[sentences[(tokens.cases == LOWER_CASE) & self._is_wordlike[forms]]] = True
        telling = (tokens.cases[positions] == TITLE_CASE) & has_plain_word[sentences[positions]]
        return telling * (2 - self._precedes_capital[forms[positions - 1]])

    def sense_context(
        self, forms: np.ndarray, classes: np.ndarray, positions: np.ndarray
    ) -> np.ndarray:
        """The forms that fill each row of SLOT_OF_ROW, for the tokens at `positions`."""
        is_noun = (classes == NOUN) | (classes == NAME) | self._stands_for_noun[forms]
        (nouns,) = is_noun.nonzero()
        after = nouns.searchsorted(positions, "right")
        previous_noun, next_noun = nouns[after - 1 - is_noun[positions]], nouns[after]
        is_attributive = (next_noun - positions <= 3) & (classes[next_noun] == NOUN)
        described = np.where(is_attributive, next_noun, previous_noun)
        described *= classes[positions] == ADJECTIVE  # position 0 is an edge
        is_topical = self._is_topical[forms]
        is_topical[positions] = True
        (topical,) = is_topical.nonzero()
        topics = topical[topical.searchsorted(positions) + TOPIC_WORDS]
        slots = (positions - 1, positions + 1, previous_noun, next_noun, described)
        return forms[np.concatenate((slots, topics))]


class SenseChooser:
    def __init__(self, inventory: Inventory, model: Mapping[str, np.ndarray]) -> None:
        self.inventory = inventory
        self.match_forms = FormMatcher(inventory)
        self.reader = ContextReader(inventory, model["vocabulary"])
        words = model["context_vectors"].shape[1]
        self._class_evidence = model["class_evidence"].astype(np.float32).reshape(-1, WORD_CLASSES)
        self._neighbour_rows = np.arange(len(NEIGHBOURS))[:, None] * words
        self._context_vectors = model["context_vectors"].reshape(len(SLOTS) * words, -1)
        self._slot_rows = SLOT_OF_ROW * words
        self._sense_vectors = model["sense_vectors"]
        self._scale = np.float32(model["scale"])
        self._tag_evidence = _tag_evidence()
        self._has_choice = inventory.class_priors[:, :PARTS_OF_SPEECH].max(axis=1) > IMPOSSIBLE
        self._has_choice = self._has_choice[inventory.class_patterns]

    def __call__(self, tokens: Tokens, preference: Preference | None = None) -> Choice:
        inventory, forms = self.inventory, tokens.forms
        (positions,) = self._has_choice[forms].nonzero()
        scores = self.class_scores(tokens, positions)
        best = scores.argmax(axis=1)
        classes = np.full(len(forms), FUNCTION_WORD)
        classes[positions] = best
        floor = scores[np.arange(len(best)), best] - CLASS_MARGIN
        floor[best >= PARTS_OF_SPEECH] = np.inf
        rows, parts = (scores[:, :PARTS_OF_SPEECH] >= floor[:, None]).nonzero()
        senses = np.full(len(forms), NO_SENSE, dtype=np.int32)
        self._choose(
            tokens, positions[rows], parts, scores[rows, parts], classes, senses, preference
        )
        is_scorable = (classes < PARTS_OF_SPEECH) & ~(
            self.reader.is_never_scored[forms] | inventory.is_name[senses]
        )
        return Choice(classes, senses, is_scorable)

    def class_scores(self, tokens: Tokens, positions: np.ndarray) -> np.ndarray:
        inventory, forms = self.inventory, tokens.forms
        neighbours = self.reader.vocabulary[forms[positions + NEIGHBOURS]] + self._neighbour_rows
        scores = self._class_evidence.take(neighbours, axis=0).sum(axis=0)
        scores += inventory.class_priors.take(inventory.class_patterns[forms[positions]], axis=0)
        signs = tokens.tags[positions] * len(NAME_EVIDENCE) + self.reader.capitals(
            tokens, positions
        )
        scores += self._tag_evidence.take(signs, axis=0)
        return scores

    def _choose(
        self,
        tokens: Tokens,
        positions: np.ndarray,
        parts: np.ndarray,
        class_scores: np.ndarray,
        classes: np.ndarray,
        senses: np.ndarray,
        preference: Preference | None,
    ) -> None:
        """Fill `classes` and `senses` from each position's one or more parts of speech."""
        inventory = self.inventory
        groups = tokens.forms[positions] * PARTS_OF_SPEECH + parts
        (listed,) = inventory.sizes[groups].nonzero()  # unknown words have a class and no sense
        if not len(listed):
            return
        positions, groups = positions[listed], groups[listed]
        owners, places = inventory.expand(groups)
        candidates = inventory.candidates[places]
        context = self.reader.sense_context(tokens.forms, classes, positions)
        rows = self.reader.vocabulary[context] + self._slot_rows
        vectors = self._context_vectors.take(rows, axis=0).sum(axis=0, dtype=np.int16)
        # Whole numbers this small are exact in float32, so batching never changes a choice.
        scores = np.einsum(
            "ij,ij->i",
            vectors.astype(np.float32).take(owners, axis=0),
            self._sense_vectors.take(candidates, axis=0).astype(np.float32),
        )
        scores *= self._scale
        scores += inventory.candidate_priors[places] + class_scores[listed][owners]
        positions = positions[owners]
        if preference:
            scores += preference(positions, candidates)
        # The candidate's number rides in the low bits, so one maximum also says who won.
        ranked = ((scores * SCORE_STEPS).astype(np.int64) << 32) - np.arange(len(scores))
        (firsts,) = np.concatenate(([True], positions[1:] != positions[:-1])).nonzero()
        winners = -np.maximum.reduceat(ranked, firsts) & 0xFFFFFFFF
        positions = positions[firsts]
        senses[positions] = candidates[winners]
        classes[positions] = groups[owners[winners]] % PARTS_OF_SPEECH


def _tag_evidence() -> np.ndarray:
    table = np.zeros((max(TAG_IDS.values()) + 1, len(NAME_EVIDENCE), WORD_CLASSES), np.float32)
    for tag, evidence in TAG_EVIDENCE.items():
        table[TAG_IDS[tag], :, list(evidence)] = np.array(list(evidence.values()))[:, None]
    table[:, :, NAME] += NAME_EVIDENCE
    return table.reshape(-1, WORD_CLASSES)


@cache
def load_chooser() -> SenseChooser:
    return SenseChooser(load_inventory(), read_archive("sense model", DATA / "senses.npz").arrays)
