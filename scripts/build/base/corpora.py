"""The labelled text that the base tables are learned from."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple
from xml.etree import ElementTree

from spacy_psss.english.inflection import inflect

from .wordnet import WordNet

PENN_TAGS = ("NN", "VB", "JJ", "RB")
SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|\n+")
SENTENCE_LENGTHS = range(2, 50)


class Word(NamedTuple):
    """A word of a sentence, with its sense id and lemma where those are known."""

    text: str
    """A phrase has underscores between its words."""
    tag: str
    sense: int | None
    lemma: str = ""


Sentence = list[Word]
Document = list[Sentence]


def read_semcor(archive: Path, wordnet: WordNet) -> Iterator[Document]:
    """Yield the sentences of each document, with Penn Treebank tags."""
    with zipfile.ZipFile(archive) as files:
        for name in sorted(files.namelist()):
            if name.endswith(".xml"):
                root = ElementTree.fromstring(files.read(name))
                yield [[_word(node, wordnet) for node in sentence] for sentence in root.iter("s")]


def _word(node: ElementTree.Element, wordnet: WordNet) -> Word:
    text = re.sub("``|''", '"', node.text or "-")
    key = f"{node.get('lemma')}%{node.get('lexsn', '').split(';')[0]}"
    if "pn" in node.attrib:
        return Word(text, "NNP", None)
    lemma = node.get("lemma", "").replace("_", " ")
    return Word(text, node.get("pos", "."), wordnet.sense_keys.get(key), lemma)


def is_fully_tagged(document: Document) -> bool:
    """In about half of SemCor, only the verbs have senses."""
    return any(word.sense is not None and word.tag == "JJ" for s in document for word in s)


def plain_text(sentence: Sentence) -> str:
    text = " ".join(word.text for word in sentence).replace("_", " ")
    return re.sub(r" (?=[.,;:!?]|n't|'[a-z])", "", text)


def gloss_sentences(wordnet: WordNet) -> Iterator[Sentence]:
    """WordNet's own examples, each with the word that it illustrates."""
    for sense, synset in enumerate(wordnet.synsets):
        yield from marked_sentences(synset.examples, synset.lemmas, sense, wordnet)


def marked_sentences(
    texts: list[str], lemmas: list[str], sense: int, wordnet: WordNet
) -> Iterator[Sentence]:
    """The texts, with the sense on every form of one of the lemmas."""
    pos = wordnet.synsets[sense].pos
    forms = {f: lemma for lemma in map(str.lower, lemmas) for f in (lemma, *inflect(lemma, pos))}
    for text in texts:
        yield [
            Word(word, PENN_TAGS[pos], sense, lemma)
            if (lemma := forms.get(word.lower().strip(",.!?;")))
            else Word(word, "", None)
            for word in f"{text} .".split()
        ]


def sample_sentences(texts: Sequence[str], size: int) -> list[str]:
    """Sentences of about `size` words in all, from texts picked at random."""
    sentences = []
    for text in Random(0).sample(texts, len(texts)):
        for sentence in SENTENCE_BREAK.split(text):
            if (length := len(sentence.split())) in SENTENCE_LENGTHS:
                sentences.append(sentence)
                size -= length
        if size <= 0:
            break
    return sentences
