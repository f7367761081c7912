"""Spell out the idioms of labels/idioms.tsv, as the words of a lexicon."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from spacy_psss.english.inflection import inflect
from spacy_psss.english.spelling import split_words
from spacy_psss.wordnet.inventory import VERB

from .labelled import Seed, read_mix, rows
from .wordnet import WordNet

CHOICES = {
    "ONE": ["me", "you", "us", "him", "her", "them"],
    "CANT": ["can't", "ca nt", "cannot", "couldn't", "could nt", "could not"],
    "DONT": [f"{verb}{no}" for verb in ("do", "does", "did") for no in ("n't", " nt", " not")],
    "_": [""],
}


def read_idioms(wordnet: WordNet) -> list[Seed]:
    """Each way to write each idiom, with a space between its tokens."""
    irregular = defaultdict(list)
    for (form, pos), lemmas in wordnet.irregular.items():
        for lemma in lemmas if pos == VERB else ():
            irregular[lemma].append(form)

    def choices(slot: str) -> Iterator[str]:
        for choice in slot.split("/"):
            if (verb := choice.removesuffix("*")) == choice:
                yield from CHOICES.get(choice, [choice])
            else:
                # An irregular form takes the place of "breaked", and "hitting" that of "hiting".
                endings = {"ing" if form.endswith("ing") else "ed" for form in irregular[verb]}
                regular = (f for f in inflect(verb, VERB) if not f.endswith(tuple(endings)))
                yield from (verb, *regular, *irregular[verb])

    seeds = {
        spelling: Seed(spelling, float(orientation), read_mix(emotions))
        for orientation, emotions, idioms in rows("idioms.tsv")
        for idiom in idioms.split("|")
        for words in product(*map(choices, idiom.split()))
        for spelling in [" ".join(split_words(" ".join(words)))]
    }
    return list(seeds.values())
