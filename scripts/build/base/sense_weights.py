"""How common each sense of each form is."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from spacy_psss.english.groups import GROUP_ADJECTIVES
from spacy_psss.wordnet.inventory import ADJECTIVE, PARTS_OF_SPEECH

from .corpora import Document
from .kinds import Kinds
from .labelled import (
    read_list,
    read_literal_uses,
    read_prose_uses,
    read_seeds,
    read_usage,
    read_values,
)
from .spellings import HOMONYM_SHARE, Spelling, split_phrase
from .wordnet import Synset, WordNet

FORM_COUNT_WEIGHT = 2.0
RANK_COUNT = 5.0
"""Counts that each sense gets besides, divided by its rank: SemCor's own are few and noisy."""
PROSE_COUNT = 80.0
"""Counts that a word's labelled shares in today's prose are worth."""
NAME_SHARE = 0.05
COARSE_SHARE = 0.1
"""What is left of a vulgar or morbid sense that SemCor never shows, beside plain ones."""
FIGURATIVE_GROUP_SHARE = 0.1
"""Likewise for "black" as hopeless and "blind" as unreasoning: a wrong choice would be a slight."""
METAPHOR_SHARE = 0.2
"""Likewise for a sense that likens people to a word's concrete one: "worm", "shoot down"."""
STRONG_FEELING = 0.3
HUMAN_ACTS = ("verb.communication", "verb.emotion")
LITERAL_SHARE = 0.07
"""The least for a sense of labels/literal.tsv, so that its context can make it win."""
FEWEST_USES = 30
ABBREVIATED = ("noun.artifact", "noun.communication", "noun.group")
"""What people do write by its initials: "DVD", "HTML", "NATO"."""

Weights = dict[str, list[dict[int, float]]]
"""Form -> for each part of speech, sense id -> weight, which is roughly a count."""


def rank_weight(rank: int) -> float:
    return RANK_COUNT / rank**1.1


def weigh_senses(
    spellings: list[Spelling], wordnet: WordNet, semcor: list[Document], kinds: Kinds
) -> Weights:
    form_counts = Counter(
        (" ".join(split_phrase(word.text)), word.sense)
        for document in semcor
        for sentence in document
        for word in sentence
        if word.sense is not None
    )
    is_name, is_coarse = kinds.names.tolist(), (kinds.vulgar | kinds.morbid).tolist()
    abbreviations = read_list("words_of_kinds.tsv", "abbreviation")
    in_prose = {(u.word, wordnet.ids[u.sense]): u.share or 0 for u in read_prose_uses(wordnet)}
    metaphors = _metaphors(wordnet, kinds)
    weights: Weights = defaultdict(lambda: [{} for _ in range(PARTS_OF_SPEECH)])
    forms_of = defaultdict(list)
    for form, lemma, pos, share in spellings:
        forms_of[lemma, pos].append(form)
        senses = wordnet.senses[lemma, pos]
        for rank, sense in enumerate(senses, 1):
            count = wordnet.tag_counts.get((lemma, sense), 0)
            weight = share * count + (share if share == HOMONYM_SHARE else 1) * rank_weight(rank)
            weight *= NAME_SHARE if is_name[sense] and not form_counts[form, sense] else 1
            if not count:
                if lemma not in abbreviations and _is_rare_initials(lemma, wordnet.synsets[sense]):
                    continue
                # A word whose first sense is coarse has no plain one to fall back on.
                if is_coarse[sense] and not is_coarse[senses[0]]:
                    weight *= COARSE_SHARE
                if (lemma, sense) in metaphors:
                    weight *= METAPHOR_SHARE
            weight += FORM_COUNT_WEIGHT * form_counts[form, sense]
            weight += share * PROSE_COUNT * in_prose.get((lemma, sense), 0)
            weights[form][pos].setdefault(sense, weight)
    for word in frozenset().union(*GROUP_ADJECTIVES.values()):
        for form in forms_of.get((word, ADJECTIVE), ()):
            group = weights[form][ADJECTIVE]
            for sense in group:
                group[sense] *= 1 if kinds.groups[sense] else FIGURATIVE_GROUP_SHARE
    _apply_labels(weights, forms_of, wordnet)
    return dict(weights)


def _metaphors(wordnet: WordNet, kinds: Kinds) -> set[tuple[str, int]]:
    """(lemma, sense id), for lemmas with a concrete sense and no strong feeling of their own."""
    values = read_values("valence.tsv")
    values |= {seed.word.partition("/")[0]: seed.orientation for seed in read_seeds("words.tsv")}
    return {
        (lemma, sense)
        for (lemma, _), senses in wordnet.senses.items()
        if len(senses) > 1 and abs(values.get(lemma.replace(" ", "_"), 0)) < STRONG_FEELING
        if kinds.concrete[senses].any()
        for sense in senses
        if kinds.insults[sense] or (" " in lemma and wordnet.synsets[sense].category in HUMAN_ACTS)
    }


def _is_rare_initials(lemma: str, synset: Synset) -> bool:
    """As "PM" is for an autopsy, and "As" for arsenic."""
    written = [each for each in synset.lemmas if each.lower() == lemma]
    if not all(each.isupper() or (len(each) <= 2 and each.istitle()) for each in written):
        return False
    return len(lemma) <= 2 or synset.category not in ABBREVIATED


def _apply_labels(
    weights: Weights, forms_of: Mapping[tuple[str, int], list[str]], wordnet: WordNet
) -> None:
    shares: dict[tuple[str, int], dict[int, float | None]] = defaultdict(dict)
    for usage in (*read_literal_uses(), *read_usage()):
        sense = wordnet.ids[usage.sense]
        shares[usage.word, wordnet.synsets[sense].pos][sense] = usage.share
    for (word, pos), labels in shares.items():
        for form in forms_of[word, pos]:
            group = weights[form][pos]
            if form != word and (form, pos) in wordnet.senses:
                continue  # "greater" has senses of its own
            # WordNet lacks the worn-down sense of "horrible", and has it under other words.
            group |= {sense: 0.0 for sense in labels if sense not in group}
            total = sum(group.values())
            given = {sense: share for sense, share in labels.items() if share}
            rest = sum(weight for sense, weight in group.items() if sense not in given)
            for sense, weight in group.items():
                share = given.get(sense) or (1 - sum(given.values())) * weight / rest
                least = LITERAL_SHARE if sense in labels else 1e-3
                group[sense] = max(total, FEWEST_USES) * max(share, least)
