"""syn(w) of both papers: the words of the corpus that stand for each sense."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array, diags, identity, vstack

from ...english.spelling import find_form
from ...wordnet.glossary import load_glossary
from ...wordnet.inventory import NO_FORM, NO_SENSE, SENSE_COUNT, load_inventory
from .text import NO_WORD, TaggedCorpus, divide, tally

FEWEST_USES = 5
"""Rarer words that WordNet lacks are mostly names and misspellings."""
NO_ROW = -1


class Synsets:
    """Rows are senses, then words of the vocabulary, of which only those with no sense are used.

    With `synonyms` off, every word stands alone, and a sense is its first lemma.
    """

    def __init__(self, text: TaggedCorpus, relations: Sequence[str], synonyms: bool) -> None:
        self.text, self._synonyms = text, synonyms
        if synonyms:
            words, senses, _, _ = load_inventory().senses_of_many(text.forms)
        else:
            heads = np.array([text.find(lemmas[0]) for lemmas in load_glossary().synonyms])
            (senses,) = (heads != NO_WORD).nonzero()
            words = heads[senses]
        is_used = text.frequencies[words] > 0
        lemmas = tally(senses[is_used], words[is_used], (SENSE_COUNT, text.size))
        stands_alone = text.frequencies >= FEWEST_USES
        if synonyms:
            stands_alone[words] = False
        alone = diags(stands_alone.astype(np.float32))
        self.own = csr_array(vstack([lemmas, alone])).sign()
        """Rows by words: 1 for each inflection of each of the synset's lemmas."""
        kindred = links(relations if synonyms else ()) + identity(SENSE_COUNT)
        widened = diags(np.sign(lemmas.sum(axis=1))) @ kindred @ lemmas
        self.members = csr_array(vstack([widened, alone]) > 0, dtype=np.float32)
        """The same with the synsets one relation away. A sense that the corpus lacks has none."""

    def locate(self, words: Iterable[str], pos: int | None = None) -> np.ndarray:
        """(words, 2): the row of its first sense, and that of the antonym; or NO_ROW."""
        return np.array([self.place(word, first_sense(word, pos)) for word in words])

    def place(self, word: str, sense: int) -> tuple[int, int]:
        antonym = NO_ROW if sense == NO_SENSE else load_inventory().antonyms[sense]
        if self._synonyms and sense != NO_SENSE:
            return sense, antonym
        place = self.text.find(word)
        return NO_ROW if place == NO_WORD else SENSE_COUNT + place, antonym


def first_sense(word: str, pos: int | None = None) -> int:
    """In the part of speech `pos` if the word has it, or else in its commonest one."""
    inventory = load_inventory()
    form = find_form(inventory, word)
    if form == NO_FORM or not inventory.has_senses(form):
        return NO_SENSE
    return int([*inventory.senses(form, pos)[0], *inventory.senses(form)[0]][0])


def links(relations: Sequence[str]) -> csr_array:
    """Senses by senses: positive where one of the relations joins them, either way round."""
    found = [load_glossary().relation(name) for name in relations]
    senses, others = np.concatenate([np.zeros((0, 2), dtype=np.int32), *found]).T
    forward = tally(senses, others, (SENSE_COUNT, SENSE_COUNT))
    return forward + forward.T


def row_shares(table: csr_array) -> csr_array:
    """The same shape, with each row divided by its sum."""
    return csr_array(diags(divide(1.0, table.sum(axis=1))) @ table)
