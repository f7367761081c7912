"""The twelve emotion categories of 2012: their seeds, and each sense's intensities."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ...lexicon.emotions import EMOTIONS
from ...wordnet.glossary import load_glossary
from ...wordnet.inventory import SENSE_COUNT, load_inventory
from .settings import RELATIONS, check_choice, check_number, check_synsets
from .synsets import Synsets, links, row_shares
from .text import NO_WORD, TaggedCorpus, divide, tally

ROOTS = tuple("guilt.n.02" if name == "guilt" else f"{name}.n.01" for name in EMOTIONS)
"""The first sense of "guilt" is the legal one."""
WALK_STEPS = 10
SMALLEST_BUDGET = 10_000
"""Of a category's uses. A small corpus has none to spare, and is balanced by weights alone."""
LARGEST_SEED_SHARE = 0.02
"""Of the budget. Commoner words, such as "pay" for interest, mostly mean something else."""


@dataclass(frozen=True)
class CategorySettings:
    """How seeds are chosen and counted. docs/papers.md explains each setting."""

    window: int
    count_self: bool
    synonyms: bool
    relations: list[str]
    candidates: int
    relevant_share: float
    balance: bool
    svd_rank: int | None

    def __post_init__(self) -> None:
        check_synsets(self.window, self.synonyms, self.relations)
        check_number("candidates", self.candidates, 1, 100_000)
        check_number("relevant_share", self.relevant_share, 0.01, 1.0)
        for name in ("count_self", "balance"):
            check_choice(name, getattr(self, name), (True, False))
        if self.svd_rank is not None:
            check_number("svd_rank, if not null,", self.svd_rank, 1, len(EMOTIONS))


def choose_seeds(text: TaggedCorpus, lsa: np.ndarray, settings: CategorySettings) -> np.ndarray:
    """(words, emotions): 1 for a seed. lsa: (words, dimensions)."""
    seeds = []
    for emotion, forms in zip(EMOTIONS, _hierarchical_synonyms(), strict=True):
        forms = forms[: settings.candidates]
        words = text.forms.searchsorted(forms[np.isin(forms, text.forms)])
        # If the emotion's name is too rare to have a vector, the thesaurus's order stands.
        if (name := text.find(emotion)) != NO_WORD:
            words = words[np.argsort(-(lsa[words] @ lsa[name]), kind="stable")]
        seeds.append(words[: int(np.ceil(settings.relevant_share * len(words)))])
    is_seed = np.zeros((text.size, len(seeds)), dtype=np.float32)
    for column, words in enumerate(
        _balanced(seeds, text.frequencies) if settings.balance else seeds
    ):
        is_seed[words, column] = 1
    return is_seed


def intensities(synsets: Synsets, is_seed: np.ndarray, settings: CategorySettings) -> np.ndarray:
    """(rows, emotions): equations 1 and 2, then any SVD. is_seed: (words, emotions)."""
    text = synsets.text
    by_word = (text.cooccurrences(settings.window) @ is_seed).astype(float)
    if settings.count_self:
        by_word += is_seed * text.frequencies[:, None]
    if settings.balance:
        # Whole seeds cannot balance exactly, and what is left would be in every correlation.
        totals = by_word.sum(axis=0)
        by_word *= divide(totals.mean(), totals)
    vectors = synsets.members @ by_word
    return vectors if settings.svd_rank is None else low_rank(vectors, settings.svd_rank)


def low_rank(vectors: np.ndarray, rank: int) -> np.ndarray:
    """The nearest (rows, emotions) table of that rank."""
    axes = np.linalg.svd(vectors, full_matrices=False)[2][:rank]
    return vectors @ axes.T @ axes


@cache
def _hierarchical_synonyms() -> list[np.ndarray]:
    """For each emotion: the forms that a walk from it reaches more often than a walk from any
    other, nearest first. It steps to kindred senses and to narrower ones."""
    inventory, glossary = load_inventory(), load_glossary()
    narrower, broader = glossary.relation("hypernym").T
    steps = links(RELATIONS) + tally(broader, narrower, (SENSE_COUNT, SENSE_COUNT))
    walk = row_shares(steps.sign()).T
    here = np.zeros((SENSE_COUNT, len(ROOTS)))
    here[[glossary.ids[root] for root in ROOTS], range(len(ROOTS))] = 1
    visits = here.copy()
    for _ in range(WALK_STEPS):
        here = walk @ here
        visits += here
    forms, senses, shares, _ = inventory.senses_of_many(np.arange(len(inventory.hashes)))
    nearness = np.stack([np.bincount(forms, shares * column[senses]) for column in visits.T])
    nearness *= nearness == nearness.max(axis=0)
    return [np.argsort(-row, kind="stable")[: np.count_nonzero(row)] for row in nearness]


def _balanced(seeds: list[np.ndarray], frequencies: np.ndarray) -> list[np.ndarray]:
    """Cut each category, from its least relevant end, down to the uses of the median one.

    seeds: for each emotion, its words' places. frequencies: (words,).
    """

    def budget() -> float:
        return max(float(np.median([frequencies[words].sum() for words in seeds])), SMALLEST_BUDGET)

    seeds = [words[frequencies[words] <= LARGEST_SEED_SHARE * budget()] for words in seeds]
    return [words[frequencies[words].cumsum() <= budget()] for words in seeds]
