"""Sense choice on Senseval-2 and SemEval-2007 (Raganato et al. 2017)."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from spacy.language import Language
from spacy.tokens import Doc

SETS = ("senseval2", "semeval2007")
UNIVERSAL_TAGS = {".": "PUNCT", "PRT": "PART", "CONJ": "CCONJ"}
WORDNET_TAGS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


@dataclass
class Instance:
    """A word whose sense is scored, with its right senses and the baseline's."""

    token: int
    tag: str
    gold: set[Any]
    first_sense: Any


@dataclass
class Sentence:
    """A test sentence, with its given tokens, tags and lemmas."""

    words: list[str]
    tags: list[str]
    lemmas: list[str]
    instances: list[Instance]


def read_sentences(folder: Path, wordnet: Any) -> Iterator[Sentence]:
    """Keep the one-word instances that form no WordNet phrase with a neighbour."""
    for name in SETS:
        lines = (folder / f"{name}.gold.key.txt").read_text(encoding="utf-8").splitlines()
        keys = {instance: senses for instance, *senses in map(str.split, lines)}
        for nodes in ElementTree.parse(folder / f"{name}.data.xml").iter("sentence"):
            words = [node.text or "" for node in nodes]
            lemmas = [node.attrib["lemma"] for node in nodes]
            tags = [UNIVERSAL_TAGS.get(node.attrib["pos"], node.attrib["pos"]) for node in nodes]
            instances = [
                Instance(
                    i,
                    tags[i],
                    {wordnet.lemma_from_key(key).synset() for key in keys[node.attrib["id"]]},
                    wordnet.lemmas(lemmas[i], WORDNET_TAGS[tags[i]])[0].synset(),
                )
                for i, node in enumerate(nodes)
                if node.tag == "instance" and _stands_alone(i, words, lemmas, wordnet)
            ]
            yield Sentence(words, tags, lemmas, instances)


def _stands_alone(i: int, words: list[str], lemmas: list[str], wordnet: Any) -> bool:
    pairs = (
        f"{left}_{right}"
        for j in range(max(i - 1, 0), min(i + 1, len(words) - 1))
        for left in (words[j], lemmas[j])
        for right in (words[j + 1], lemmas[j + 1])
    )
    is_one_word = "_" not in lemmas[i] and " " not in words[i]
    return is_one_word and not any(wordnet.lemmas(pair.lower()) for pair in pairs)


def sense_accuracy(
    sentences: list[Sentence], wordnet: Any, nlp: Language | None, *, tagged: bool = True
) -> dict[str, float]:
    """Percent right on adjectives and on all words; without `nlp`, that of the first sense."""
    results = []
    for sentence in sentences:
        chosen = [instance.first_sense for instance in sentence.instances]
        if nlp:
            tags, lemmas = (sentence.tags, sentence.lemmas) if tagged else (None, None)
            doc = nlp(Doc(nlp.vocab, words=sentence.words, pos=tags, lemmas=lemmas))
            names = [doc[instance.token]._.sense for instance in sentence.instances]
            chosen = [wordnet.synset(name) if name else None for name in names]
        for instance, sense in zip(sentence.instances, chosen, strict=True):
            results.append((instance.tag, sense is not None and sense in instance.gold))
    adjectives = [right for tag, right in results if tag == "ADJ"]
    return {
        "adjectives": 100 * sum(adjectives) / len(adjectives),
        "all": 100 * sum(right for _, right in results) / len(results),
    }
