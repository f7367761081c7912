"""The labelled text that the base tables are learned from."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from .wordnet import WordNet


class Word(NamedTuple):
    text: str
    """A phrase has underscores between its words."""
    tag: str
    sense: int | None


def read_semcor(archive: Path, wordnet: WordNet) -> Iterator[list[list[Word]]]:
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
    return Word(text, node.get("pos", "."), wordnet.sense_keys.get(key))
