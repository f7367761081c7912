"""Sentences made of the lexicon's own words, whose values follow from theirs."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from spacy_psss.annotate.annotator import intensify
from spacy_psss.english.grammar import DEGREES, words
from spacy_psss.english.inflection import inflect
from spacy_psss.lexicon.lexicon import load
from spacy_psss.wordnet.glossary import load_glossary
from spacy_psss.wordnet.inventory import VERB

from .examples import Example

COMMON_WORDS, CLEAR_FEELING = 9000, 0.4
SHOUTING = 1.35
"""How much stronger a feeling is in capitals, as a degree adverb would make it."""
GRADING = words("slightly somewhat a_bit fairly rather quite very really so extremely incredibly")
GRADED_FRAMES = (
    "It was", "This is", "The people were", "The place is", "I found it", "That seems", "They are",
    "The product was", "Our host was", "The story is",
)  # fmt: skip
SUBJECTS = ("I", "We", "She", "They", "My son", "People", "The team", "Customers", "It")
ENDS = ("stopped", "stopped", "quit", "soon stopped", "finally stopped", "had stopped")
OBJECTS = (
    "",
    " it",
    " it",
    " them",
    " this",
    " the place",
    " the job",
    " years ago",
    " after that",
)
ENDED = 0.45
"""The size of the orientation where something good, or something bad, is over."""


def graded_examples(count: int, random: Random) -> Iterator[Example]:
    """Plain praise and blame, as strong as the lexicon and the adverb make it.

    A teacher is as sure of "slightly rude" as of "extremely rude", and would flatten them.
    """
    values, adverbs = _felt_words("a"), sorted(DEGREES.keys() & GRADING)
    for word in random.choices(list(values), k=count):
        adverb, is_shouted = random.choice(adverbs + [""] * 5), random.random() < 0.25
        text = f"{random.choice(GRADED_FRAMES)} {adverb} {word.upper() if is_shouted else word}."
        value = intensify(values[word], DEGREES.get(adverb, 1) * (SHOUTING if is_shouted else 1))
        yield replace(Example.of(text, "graded"), orientation=value)


def ended_examples(count: int, random: Random) -> Iterator[Example]:
    """As in "They stopped caring" and "It stopped being noisy", which few reviews have."""
    states = {f"being {word}": value for word, value in _felt_words("a").items()}
    acts = {
        form: value
        for word, value in _felt_words("v").items()
        for form in inflect(word, VERB)
        if form.endswith("ing") and not word.endswith(("ing", "ed"))
    }
    for values, objects in ((states, ("",)), (acts, OBJECTS)):
        for phrase in random.choices(sorted(values), k=count // 2):
            start, is_good = " ".join(map(random.choice, (SUBJECTS, ENDS))), values[phrase] < 0
            yield replace(
                Example.of(f"{start} {phrase}{random.choice(objects)}.", "ended"),
                tones=[0.75, 0.25, 0] if is_good else [0, 0.15, 0.85],
                orientation=ENDED if is_good else -ENDED,
            )


def _felt_words(part_of_speech: str) -> dict[str, float]:
    """The orientations of common words that have a clear one, and are mostly of that class."""
    lexicon = load()
    return {
        word: value
        for word in load_glossary().headwords[:COMMON_WORDS]
        if f".{part_of_speech}." in "".join(lexicon.senses(word)[:1])
        and abs(value := lexicon.orientation(word) or 0) >= CLEAR_FEELING
    }
