"""Compile WordNet into the tables of `spacy_psss.inventory`."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np
from spacy.strings import get_string_id

from ... import grammar
from ...inflection import inflect
from ...inventory import (
    ADJECTIVE,
    FUNCTION_WORD,
    IMPOSSIBLE,
    NAME,
    NO_SENSE,
    NOUN,
    PARTS_OF_SPEECH,
    VERB,
    WORD_CLASSES,
)
from ...storage import pack_strings
from .corpora import Word
from .labelled import read_usage
from .phrases import count_readings, is_trusted, split_phrase, with_objects
from .wordnet import WordNet

INFLECTED_SHARE = 0.35
"""How much of a lemma's count speaks for one of its inflections."""
HOMONYM_SHARE = 0.04
"""The same where the inflection is a lemma itself: "feed" is seldom the past of "fee"."""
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
    is_name = np.array([all(not lemma.islower() for lemma in s.lemmas) and
                        s.lemmas[0][0].isupper() for s in wordnet.synsets] + [False])  # fmt: skip
    weights = _weigh_senses(wordnet, semcor, is_name)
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


def _weigh_senses(wordnet: WordNet, semcor: list[list[list[Word]]], is_name: np.ndarray) -> Weights:
    spellings = list(_spellings(wordnet, is_name))
    joined, separate = count_readings(semcor, {form for form, *_ in spellings if " " in form})
    by_lemma: dict[tuple[str, int], np.ndarray] = defaultdict(lambda: np.zeros(2, dtype=int))
    for form, lemma, pos, _ in spellings:
        if form in joined or form in separate:
            by_lemma[lemma, pos] += joined[form], separate[form]
    form_counts = Counter(
        (" ".join(split_phrase(word.text)), word.sense)
        for document in semcor
        for sentence in document
        for word in sentence
    )
    weights: Weights = defaultdict(lambda: [{} for _ in range(PARTS_OF_SPEECH)])
    forms_of = defaultdict(list)
    for form, lemma, pos, share in spellings:
        is_phrase = " " in form and form not in grammar.KNOWN_TO_RULES
        readings = by_lemma.get((lemma, pos), (0, 0))
        if is_phrase and not is_trusted(split_phrase(lemma), pos, *readings):
            continue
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


def _spellings(wordnet: WordNet, is_name: np.ndarray) -> Iterator[tuple[str, str, int, float]]:
    """Yield (form, lemma, part of speech, share of the lemma's count), lemmas first."""
    irregular = defaultdict(list)
    for (form, pos), lemmas in wordnet.irregular.items():
        for lemma in lemmas:
            irregular[lemma, pos].append(form)
    for lemma, pos in wordnet.senses:
        for words in with_objects(split_phrase(lemma), pos):
            yield " ".join(words), lemma, pos, 1.0
    for (lemma, pos), senses in wordnet.senses.items():
        words = split_phrase(lemma)
        if len(words) > 1 and (pos not in (NOUN, VERB) or is_name[senses].all()):
            continue
        head = 0 if pos == VERB or words[1:2] == ["of"] else len(words) - 1
        listed = irregular.get((words[head], pos), [])
        for form in dict.fromkeys(listed + inflect(words[head], pos)):
            is_guess = pos == ADJECTIVE or (pos == VERB and form not in listed)
            is_homonym = is_guess and (form, pos) in wordnet.senses
            if form != words[head] and (
                form in listed or form not in grammar.NEVER_SCORED - grammar.AUXILIARIES
            ):
                for variant in with_objects([*words[:head], form, *words[head + 1 :]], pos):
                    text = " ".join(split_phrase(" ".join(variant)))
                    yield text, lemma, pos, HOMONYM_SHARE if is_homonym else INFLECTED_SHARE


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
