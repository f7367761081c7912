"""Sentences with known senses, as the arrays that the sense model is fitted to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import spacy
from spacy.tokens import Doc

from spacy_psss.annotate.senses import SLOTS, TOPIC_REACH, SenseChooser
from spacy_psss.annotate.tokens import Tokens
from spacy_psss.english.groups import GROUP_ADJECTIVES
from spacy_psss.wordnet.inventory import ADJECTIVE, PARTS_OF_SPEECH

from .corpora import Document, Sentence, marked_sentences
from .labelled import Usage, read_list, read_literal_uses, read_usage
from .sense_weights import FORM_COUNT_WEIGHT
from .teacher import Lessons
from .wordnet import WordNet

UNIVERSAL_TAGS = {"NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV"}
TOPIC_WORDS = np.array([k for k in range(-TOPIC_REACH, TOPIC_REACH + 1) if k])[:, None]
SLOT_OF_ROW = np.minimum(np.arange(len(SLOTS) - 1 + len(TOPIC_WORDS)), len(SLOTS) - 1)
PEOPLE = ("man", "woman", "child", "student", "couple", "friend", "people", "guest", "family")
OWN_USE_WEIGHT = FORM_COUNT_WEIGHT + 0.7
"""About what one use in SemCor adds to a sense's weight, by its form and by its lemma."""
LEAST_WEIGHT = 0.7
COMMON_USES = 300
"""The teacher's examples of a form grow only with the root of its uses past this."""
TRUST = 0.85
"""On SemCor documents that the teacher has not seen, its scores are best at about this share."""
BLOCK = 50_000


@dataclass
class Examples:
    """Words with several senses. Their candidates stand in a row, as `Inventory.expand` gives."""

    context: np.ndarray
    """(slot row, example) -> context word"""
    sizes: np.ndarray
    """By example: its number of candidates."""
    senses: np.ndarray
    """By candidate, as are the next two."""
    priors: np.ndarray
    targets: np.ndarray
    """The probability that it is right."""


def usage_sentences(uses: Iterable[Usage], wordnet: WordNet) -> Iterator[Sentence]:
    for usage in uses:
        yield from marked_sentences(usage.examples, [usage.word], wordnet.ids[usage.sense], wordnet)


def labelled_sentences(wordnet: WordNet) -> Iterator[Sentence]:
    """The model-written examples, and each word for a group before and after words for people."""
    yield from usage_sentences([*read_usage(), *read_literal_uses()], wordnet)
    groups = {wordnet.ids[name] for name in read_list("kinds.tsv", "group")}
    for word in sorted(frozenset().union(*GROUP_ADJECTIVES.values())):
        texts = [text for who in PEOPLE for text in (f"one {word} {who}", f"that {who} is {word}")]
        for sense in [s for s in wordnet.senses.get((word, ADJECTIVE), ()) if s in groups][:1]:
            yield from marked_sentences(texts, [word], sense, wordnet)


def read_examples(
    documents: Iterable[Document], chooser: SenseChooser, weights: np.ndarray | None = None
) -> Examples:
    """Keep the words that have several senses, the right one among them.

    With the inventory's `weights`, by candidate, the priors leave out each document's own uses.
    """
    inventory, (docs, labels) = chooser.inventory, _as_docs(documents)
    tokens = chooser.match_forms(docs)
    classes = _classes(tokens, chooser)
    sources, sentences, words, gold = np.array(labels).T
    positions = np.array(tokens.bounds)[sentences, 0] + words
    groups = _groups(tokens, classes, positions)
    owners, places = inventory.expand(groups)
    is_listed = np.bincount(owners, inventory.candidates[places] == gold[owners], len(gold)) > 0
    kept = is_listed & (inventory.sizes[groups] > 1)
    sources, positions, groups, gold = (a[kept] for a in (sources, positions, groups, gold))
    owners, places = inventory.expand(groups)
    senses, priors = inventory.candidates[places], inventory.candidate_priors[places]
    is_gold = senses == gold[owners]
    if weights is not None:
        keys = sources[owners] * len(weights) + places
        own = Counter(keys[is_gold].tolist())
        left = weights[places] - OWN_USE_WEIGHT * np.array([own[key] for key in keys.tolist()])
        priors = np.log(np.maximum(left, np.minimum(weights[places], LEAST_WEIGHT)))
        priors = (priors - np.log(np.bincount(owners, np.exp(priors)))[owners]).astype(np.float32)
    context = _context(tokens, classes, positions, chooser)
    return Examples(context, np.bincount(owners), senses, priors, is_gold.astype(np.float32))


def taught_examples(docs: Sequence[Doc], lessons: Lessons, chooser: SenseChooser) -> Examples:
    """The words of the text that the teacher read, with its probabilities for their senses."""
    inventory, tokens = chooser.inventory, chooser.match_forms(docs)
    classes = _classes(tokens, chooser)
    positions = np.concatenate([np.arange(*bounds) for bounds in tokens.bounds])
    groups = _groups(tokens, classes, positions)
    is_open = (classes[positions] < PARTS_OF_SPEECH) & (inventory.sizes[groups] > 1)
    is_open &= ~chooser.reader.is_never_scored[tokens.forms[positions]]
    chances = np.sqrt(COMMON_USES / np.bincount(groups)[groups])
    (rows,) = (is_open & (np.random.default_rng(0).random(len(groups)) < chances)).nonzero()
    owners, places = inventory.expand(groups[rows])
    senses, priors = inventory.candidates[places], inventory.candidate_priors[places]
    scores = priors.copy()
    for block in (slice(start, start + BLOCK) for start in range(0, len(owners), BLOCK)):
        taught, columns = np.unique(rows[owners[block]], return_inverse=True)
        contexts = lessons.contexts[taught].astype(np.float32)[columns]
        scores[block] += TRUST * np.einsum("ij,ij->i", contexts, lessons.senses[senses[block]])
    odds = np.exp(scores, dtype=float)
    targets = (odds / np.bincount(owners, odds)[owners]).astype(np.float32)
    context = _context(tokens, classes, positions[rows], chooser)
    return Examples(context, np.bincount(owners), senses, priors, targets)


def _as_docs(documents: Iterable[Document]) -> tuple[list[Doc], list[tuple[int, ...]]]:
    """A Doc for each sentence, and for each tagged word (document, Doc, token, sense id)."""
    nlp = spacy.blank("en")

    @cache
    def split(text: str) -> list[tuple[str, bool]]:
        tokens = nlp.tokenizer(text.replace("_", " ") + " ")
        return [(token.text, bool(token.whitespace_)) for token in tokens]

    docs: list[Doc] = []
    labels: list[tuple[int, ...]] = []
    for source, document in enumerate(documents):
        for sentence in document:
            pieces: list[tuple[str, bool]] = []
            tags = []
            for word in sentence:
                if word.sense is not None:
                    labels.append((source, len(docs), len(pieces), word.sense))
                pieces += split(word.text)
                tag = UNIVERSAL_TAGS.get(word.tag[:3], UNIVERSAL_TAGS.get(word.tag[:2], ""))
                tags += [tag] * len(split(word.text))
            words, spaces = [text for text, _ in pieces], [space for _, space in pieces]
            docs.append(Doc(nlp.vocab, words=words, spaces=spaces, pos=tags))
    return docs, labels


def _classes(tokens: Tokens, chooser: SenseChooser) -> np.ndarray:
    classes = chooser.class_scores(tokens, np.arange(2, len(tokens.forms) - 2)).argmax(axis=1)
    return np.pad(classes, 2, mode="edge")


def _groups(tokens: Tokens, classes: np.ndarray, positions: np.ndarray) -> np.ndarray:
    parts = np.minimum(classes[positions], PARTS_OF_SPEECH - 1)
    return tokens.forms[positions] * PARTS_OF_SPEECH + parts


def _context(
    tokens: Tokens, classes: np.ndarray, positions: np.ndarray, chooser: SenseChooser
) -> np.ndarray:
    near, topical, places = chooser.reader.sense_context(tokens.forms, classes, positions)
    return np.concatenate([near, topical[places + TOPIC_WORDS]])
