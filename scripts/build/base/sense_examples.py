"""Sense-tagged sentences as the arrays that the sense model is fitted to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
import spacy
from spacy.tokens import Doc

from spacy_psss.annotate.senses import SLOTS, TOPIC_REACH, SenseChooser
from spacy_psss.english.inflection import inflect
from spacy_psss.wordnet.inventory import PARTS_OF_SPEECH

from .corpora import Word
from .labelled import read_usage
from .wordnet import WordNet

UNIVERSAL_TAGS = {"NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "JJ": "ADJ", "RB": "ADV"}
PENN_TAGS = ("NN", "VB", "JJ", "RB")
TOPIC_WORDS = np.array([k for k in range(-TOPIC_REACH, TOPIC_REACH + 1) if k])[:, None]
SLOT_OF_ROW = np.minimum(np.arange(len(SLOTS) - 1 + len(TOPIC_WORDS)), len(SLOTS) - 1)


@dataclass
class Examples:
    context: np.ndarray
    """(slot row, example) -> context word"""
    groups: np.ndarray
    gold: np.ndarray
    """The right candidate's place in the inventory."""


def gloss_sentences(wordnet: WordNet) -> Iterator[list[Word]]:
    """WordNet's own examples, each with the word that it illustrates."""
    for sense, synset in enumerate(wordnet.synsets):
        yield from _marked(synset.examples, synset.lemmas, sense, synset.pos)


def usage_sentences(wordnet: WordNet) -> Iterator[list[Word]]:
    ids = {synset.name: sense for sense, synset in enumerate(wordnet.synsets)}
    for usage in read_usage():
        sense = ids[usage.sense]
        yield from _marked(usage.examples, [usage.word], sense, wordnet.synsets[sense].pos)


def _marked(texts: list[str], lemmas: list[str], sense: int, pos: int) -> Iterator[list[Word]]:
    forms = {form for lemma in lemmas for form in (lemma.lower(), *inflect(lemma, pos))}
    for text in texts:
        yield [
            Word(word, PENN_TAGS[pos], sense)
            if word.lower().strip(",.!?;") in forms
            else Word(word, "", None)
            for word in f"{text} .".split()
        ]


def read_examples(sentences: Iterable[list[Word]], chooser: SenseChooser) -> Examples:
    """Keep the words that have several senses, the right one among them."""
    inventory, nlp = chooser.inventory, spacy.blank("en")

    @cache
    def split(text: str) -> list[tuple[str, bool]]:
        tokens = nlp.tokenizer(text.replace("_", " ") + " ")
        return [(token.text, bool(token.whitespace_)) for token in tokens]

    docs: list[Doc] = []
    labels = []
    for sentence in sentences:
        pieces: list[tuple[str, bool]] = []
        tags = []
        for word in sentence:
            if word.sense is not None:
                labels.append((len(docs), len(pieces), word.sense))
            pieces += split(word.text)
            tag = UNIVERSAL_TAGS.get(word.tag[:3], UNIVERSAL_TAGS.get(word.tag[:2], ""))
            tags += [tag] * len(split(word.text))
        words, spaces = [text for text, _ in pieces], [space for _, space in pieces]
        docs.append(Doc(nlp.vocab, words=words, spaces=spaces, pos=tags))
    tokens = chooser.match_forms(docs)
    classes = chooser.class_scores(tokens, np.arange(2, len(tokens.forms) - 2)).argmax(axis=1)
    classes = np.pad(classes, 2, mode="edge")
    found = []
    for doc, token, sense in labels:
        position = tokens.bounds[doc][0] + token
        group = tokens.forms[position] * PARTS_OF_SPEECH + min(
            classes[position], PARTS_OF_SPEECH - 1
        )
        start, end = inventory.starts[group : group + 2]
        candidates = inventory.candidates[start:end].tolist()
        if len(candidates) > 1 and sense in candidates:
            found.append((position, group, start + candidates.index(sense)))
    positions, groups, gold = np.array(found).T
    near, topical, places = chooser.reader.sense_context(tokens.forms, classes, positions)
    return Examples(np.concatenate([near, topical[places + TOPIC_WORDS]]), groups, gold)
