"""Compile WordNet into the tables of `spacy_psss.inventory`."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np
from spacy.strings import get_string_id

from spacy_psss.english import grammar
from spacy_psss.storage import pack_strings
from spacy_psss.wordnet.inventory import (
    FUNCTION_WORD,
    IMPOSSIBLE,
    NAME,
    NO_SENSE,
    NOUN,
    PARTS_OF_SPEECH,
    WORD_CLASSES,
)

from .corpora import Word
from .labelled import read_usage
from .phrases import sort_out_phrases
from .spellings import HOMONYM_SHARE, Spelling, spell, split_phrase
from .wordnet import WordNet

FORM_COUNT_WEIGHT = 2.0
NAME_SHARE = 0.05
RAREST_CLASS = -5.0
RANKED_WORDS = 60_000
"""Forms past this rank are in alphabetical order, which compresses better."""
RANK_COUNT = 5.0
"""Counts that each sense gets besides, divided by its rank: SemCor's own are few and noisy."""
SHIPPED_RELATIONS = (
    "antonym", "similar", "also", "derivation", "pertainym", "attribute", "hypernym", "verb_group"
)  # fmt: skip

Weights = dict[str, list[dict[int, float]]]
"""Form -> for each part of speech, sense id -> weight."""


@dataclass
class CompiledInventory:
    arrays: dict[str, np.ndarray]
    forms: list[str]


def compile_inventory(
    wordnet: WordNet,
    semcor: list[list[list[Word]]],
    class_counts: Mapping[str, np.ndarray],
    word_ranks: Mapping[str, int],
) -> CompiledInventory:
    # The last place is the one that NO_SENSE selects.
    is_name = np.array([_is_name(synset.lemmas) for synset in wordnet.synsets] + [False])
    spellings, loose = sort_out_phrases(list(spell(wordnet, is_name)), semcor)
    weights = _weigh_senses(spellings, wordnet, semcor, is_name)
    entries = weights.keys() | grammar.KNOWN_TO_RULES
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
    class_priors[is_proper, NAME] = IMPOSSIBLE  # "Spain" keeps its sense
    patterns, pattern_ids = np.unique(np.round(class_priors * 4) / 4, axis=0, return_inverse=True)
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
        "is_name": is_name,
        "antonyms": _antonyms(wordnet),
        **_phrase_steps(forms),
    }
    return CompiledInventory(arrays, forms)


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


def _weigh_senses(
    spellings: list[Spelling], wordnet: WordNet, semcor: list[list[list[Word]]], is_name: np.ndarray
) -> Weights:
    form_counts = Counter(
        (" ".join(split_phrase(word.text)), word.sense)
        for document in semcor
        for sentence in document
        for word in sentence
    )
    weights: Weights = defaultdict(lambda: [{} for _ in range(PARTS_OF_SPEECH)])
    forms_of = defaultdict(list)
    for form, lemma, pos, share in spellings:
        forms_of[lemma, pos].append(form)
        for rank, sense in enumerate(wordnet.senses[lemma, pos], 1):
            weight = share * wordnet.tag_counts.get((lemma, sense), 0)
            weight += (share if share == HOMONYM_SHARE else 1) * RANK_COUNT / rank**1.1
            weight *= NAME_SHARE if is_name[sense] and not form_counts[form, sense] else 1
            weights[form][pos].setdefault(
                sense, weight + FORM_COUNT_WEIGHT * form_counts[form, sense]
            )
    _apply_usage(weights, forms_of, wordnet)
    return dict(weights)


def _apply_usage(
    weights: Weights, forms_of: Mapping[tuple[str, int], list[str]], wordnet: WordNet
) -> None:
    ids = {synset.name: sense for sense, synset in enumerate(wordnet.synsets)}
    shares: dict[tuple[str, int], dict[int, float]] = defaultdict(dict)
    for usage in read_usage():
        sense = ids[usage.sense]
        shares[usage.word, wordnet.synsets[sense].pos][sense] = usage.share
    for (word, pos), given in shares.items():
        for form in forms_of[word, pos]:
            group = weights[form][pos]
            if form != word and (form, pos) in wordnet.senses:
                continue  # "greater" has senses of its own
            total = max(sum(group.values()), 30)
            rest = sum(weight for sense, weight in group.items() if sense not in given)
            for sense, weight in group.items():
                share = given.get(sense) or (1 - sum(given.values())) * weight / rest
                group[sense] = total * max(share, 1e-3)


def _is_name(lemmas: list[str]) -> bool:
    return lemmas[0][0].isupper() and not any(map(str.islower, lemmas))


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
