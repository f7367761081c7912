"""Compile WordNet into the tables of `spacy_psss.wordnet.inventory`."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np
from spacy.strings import get_string_id

from spacy_psss.annotate.rules import RULES
from spacy_psss.english import grammar
from spacy_psss.storage import pack_strings
from spacy_psss.wordnet.inventory import (
    ADJECTIVE,
    FUNCTION_WORD,
    IMPOSSIBLE,
    NAME,
    NO_SENSE,
    NOUN,
    PARTS_OF_SPEECH,
    WORD_CLASSES,
)

from .capitals import name_odds
from .corpora import Document
from .kinds import find_kinds
from .phrases import sort_out_phrases
from .sense_weights import weigh_senses
from .spellings import Spelling, spell
from .wordnet import WordNet

FEWEST_TAGGED = 5
RAREST_CLASS = -5.0
RANKED_WORDS = 60_000
"""Forms past this rank are in alphabetical order, which compresses better."""
SHIPPED_RELATIONS = (
    "antonym", "similar", "also", "derivation", "pertainym", "attribute", "hypernym", "verb_group"
)  # fmt: skip


@dataclass
class CompiledInventory:
    """The inventory's tables, and what only the build needs."""

    arrays: dict[str, np.ndarray]
    forms: list[str]
    weights: np.ndarray
    """By candidate: about how often the form has that sense."""


def compile_inventory(
    wordnet: WordNet,
    semcor: list[Document],
    sentences: list[list[str]],
    class_counts: Mapping[str, np.ndarray],
    word_ranks: Mapping[str, int],
) -> CompiledInventory:
    """`sentences` are the tokens of today's text, and `class_counts` come from its tags."""
    kinds = find_kinds(wordnet)
    # The last place is the one that NO_SENSE selects.
    is_name = np.append(kinds.names, False)
    spellings = [s for s in spell(wordnet, is_name) if not _is_false_degree(s, class_counts)]
    spellings, loose = sort_out_phrases(spellings, wordnet, semcor, sentences, kinds)
    weights = weigh_senses(spellings, wordnet, semcor, kinds)
    entries = weights.keys() | grammar.KNOWN_TO_RULES | RULES.keys()
    phrases = [form.split() for form in entries - grammar.STAND_INS if " " in form]
    pieces = {word for words in phrases for word in words}
    openings = {" ".join(words[:n]) for words in phrases for n in range(2, len(words))}
    ranks = {**word_ranks, **dict.fromkeys(grammar.KNOWN_TO_RULES, -1)}
    forms = sorted(
        entries | pieces | openings, key=lambda f: (min(ranks.get(f, np.inf), RANKED_WORDS), f)
    )
    hashes = np.array([get_string_id(form) for form in forms], dtype=np.uint64)
    nothing: list[dict[int, float]] = [{}] * PARTS_OF_SPEECH
    groups = [group for form in forms for group in weights.get(form, nothing)]
    sizes = np.array([len(group) for group in groups], dtype=np.uint8)
    candidate_weights = np.array([weight for group in groups for weight in group.values()])
    totals = np.array([sum(group.values()) for group in groups])
    is_proper = np.array([_is_proper(weights.get(form, nothing), is_name) for form in forms])
    class_priors = _class_priors(forms, totals.reshape(-1, PARTS_OF_SPEECH), class_counts)
    has_senses = sizes.reshape(-1, PARTS_OF_SPEECH).any(axis=1)
    class_priors[:, NAME] += has_senses * name_odds(forms, sentences, wordnet)
    class_priors[is_proper, NAME] = IMPOSSIBLE  # "Spain" keeps its sense
    patterns, pattern_ids = np.unique(
        np.round(class_priors.clip(IMPOSSIBLE) * 4) / 4, axis=0, return_inverse=True
    )
    arrays = {
        "hashes": np.sort(hashes),
        "hash_forms": hashes.argsort().astype(np.int32),
        "sizes": sizes,
        "candidates": np.array([sense for group in groups for sense in group], dtype=np.int32),
        "candidate_priors": np.log(candidate_weights / totals.repeat(sizes)).astype(np.float16),
        "class_patterns": pattern_ids.astype(np.uint16),
        "class_priors": patterns.astype(np.float16),
        "is_entry": np.array([form in entries for form in forms]),
        "needs_hyphen": np.array([form in loose for form in forms]),
        "is_proper": is_proper,
        "is_unscored": is_name | np.append(kinds.measures, False),
        "is_neutral": kinds.measures | kinds.groups,
        "antonyms": _antonyms(wordnet),
        **_phrase_steps(forms),
    }
    return CompiledInventory(arrays, forms, candidate_weights)


def compile_glossary(wordnet: WordNet, word_ranks: Mapping[str, int]) -> dict[str, np.ndarray]:
    lemmas = {lemma for synset in wordnet.synsets for lemma in synset.lemmas if lemma.islower()}
    common = islice(word_ranks, RANKED_WORDS)
    headwords = [word for word in common if word in lemmas and word not in grammar.NEVER_SCORED]
    return {
        "glosses": pack_strings(s.definition.split("; ;")[0].strip("; ") for s in wordnet.synsets),
        "synonyms": pack_strings("\t".join(s.lemmas).lower() for s in wordnet.synsets),
        "headwords": pack_strings(word for word in headwords if len(word) > 2),
        **{f"relation_{name}": wordnet.relations[name] for name in SHIPPED_RELATIONS},
    }


def _is_false_degree(spelling: Spelling, class_counts: Mapping[str, np.ndarray]) -> bool:
    """Text has "Peter" and "owner", and never as adjectives."""
    if spelling.pos != ADJECTIVE or spelling.share == 1 or spelling.form not in class_counts:
        return False
    counts = class_counts[spelling.form]
    return bool(counts.sum() >= FEWEST_TAGGED and not counts[ADJECTIVE])


def _is_proper(groups: list[dict[int, float]], is_name: np.ndarray) -> bool:
    weighted = [(weight, is_name[sense]) for group in groups for sense, weight in group.items()]
    return bool(weighted) and bool(max(weighted)[1])


def _class_priors(
    forms: list[str], totals: np.ndarray, class_counts: Mapping[str, np.ndarray]
) -> np.ndarray:
    never_scored = np.array([form in grammar.NEVER_SCORED for form in forms])
    possible = np.zeros((len(forms), WORD_CLASSES), dtype=bool)
    possible[:, :PARTS_OF_SPEECH] = totals > 0
    possible[:, NOUN] |= ~never_scored & ~possible.any(axis=1)
    possible[:, FUNCTION_WORD] = never_scored | [f in grammar.SOMETIMES_FUNCTIONAL for f in forms]
    nothing = np.zeros(WORD_CLASSES)
    counts = np.array([class_counts.get(form, nothing) for form in forms]) + 1e-3
    counts[:, :PARTS_OF_SPEECH] += 3 * totals / np.maximum(totals.sum(axis=1, keepdims=True), 1e-9)
    counts[never_scored, FUNCTION_WORD] += 10
    shares = counts * possible / (counts * possible).sum(axis=1, keepdims=True)
    possible &= ~(never_scored[:, None] & (shares < 0.001))  # "a" is no vitamin
    priors = np.where(possible, np.log(np.maximum(shares, np.exp(RAREST_CLASS))), IMPOSSIBLE)
    priors[~never_scored, NAME] = 0
    return priors


def _phrase_steps(forms: list[str]) -> dict[str, np.ndarray]:
    ids = {form: number for number, form in enumerate(forms)}
    steps = sorted(
        (ids[opening] * len(forms) + ids[last], ids[form])
        for form in forms
        if " " in form and form not in grammar.STAND_INS
        for opening, last in [form.rsplit(" ", 1)]
    )
    keys, phrases = np.array(steps).T
    return {"phrase_steps": keys, "phrase_forms": phrases.astype(np.int32)}


def _antonyms(wordnet: WordNet) -> np.ndarray:
    antonyms = np.full(len(wordnet.synsets), NO_SENSE, dtype=np.int32)
    senses, opposites = wordnet.relations["antonym"][::-1].T
    antonyms[senses] = opposites
    for satellite, head in wordnet.relations["similar"]:
        if wordnet.synsets[satellite].is_satellite and antonyms[satellite] == NO_SENSE:
            antonyms[satellite] = antonyms[head]
    return antonyms
