"""New pairs for the teacher to label, each near enough to a real one to make sense."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from random import Random

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from spacy_psss.english.grammar import NEVER_SCORED

from ...downloads import Downloads
from ...reviews import read_domains
from ..base.word_vectors import principal_components, unit_rows
from .labelled import Example

Pair = tuple[str, str]
DIMENSIONS, NEIGHBOURS, QUERIES_AT_ONCE = 128, 12, 256
REVIEWS_OF_A_DOMAIN = 12_000
LONGEST_BORROWED, LONGEST_DESCRIPTION = 11, 18
"""In words."""
COMMON_ADJECTIVES, KINDRED_SHARE = 900, 0.65
WORD = re.compile(r"\w+")
SENTENCE = re.compile(r"[^.!?\n]+[.!?]?")
PLAIN_SENTENCE = re.compile(r"[A-Za-z][A-Za-z',]*(?: [A-Za-z',]+)+[.!?]?")
DESCRIPTION = re.compile(
    r"(?:i think |i thought )?(it|this|that|he|she|they|the \w+)( is| was| are| were|'s)"
    r"(?: not|n't)? (?:(?:\w+ly|very|pretty|so|quite|too|just|a bit|a little|an?) )*([a-z]+)"
)
QUESTION_FRAMES = (
    "{be} {it} {word}?", "{be} {it} {word}?", "do you think {it} {be} {word}?",
    "{be} {it} very {word}?", "{be}n't {it} {word}?", "{it} {be} {word}, right?",
    "would you say {it} {be} {word}?", "{be} {it} a {word} one?",
)  # fmt: skip


class Space:
    """Finds what is near in meaning, by pretrained vectors of shape (words, any)."""

    def __init__(self, words: list[str], vectors: np.ndarray) -> None:
        self.words = words
        self.vectors = unit_rows(vectors @ principal_components(vectors, DIMENSIONS))

    def nearest(self, queries: Sequence[str], texts: Sequence[str], count: int) -> list[list[str]]:
        """For each query, the `count` texts that are most like it."""
        counter = TfidfVectorizer(
            vocabulary=self.words, analyzer=_words, lowercase=False, dtype=np.float32
        )
        known = unit_rows(counter.fit_transform(texts) @ self.vectors)
        asked, found = counter.transform(queries) @ self.vectors, []
        for start in range(0, len(asked), QUERIES_AT_ONCE):
            distances = asked[start : start + QUERIES_AT_ONCE] @ -known.T
            if count == 1:
                found += distances.argmin(axis=1)[:, None].tolist()
            else:
                found += np.sort(distances.argpartition(count)[:, :count]).tolist()
        return [[texts[i] for i in row] for row in found]


def read_sentences(data: Downloads) -> list[str]:
    """Short sentences of subtitles, comments and reviews."""

    def column(name: str, file: str, number: int) -> Iterator[str]:
        lines = (data[name] / file).read_text(encoding="utf-8").strip().split("\n")
        return (line.split("\t")[number] for line in lines if "\t" in line)

    reviews = (islice(each, REVIEWS_OF_A_DOMAIN) for each in read_domains(data).values())
    texts = chain(
        column("xed", "en-annotated.tsv", 0),
        column("xed", "neu_en.txt", 1),
        column("goemotions", "train.tsv", 0),
        (review.text for review in chain.from_iterable(reviews)),
    )
    found = (
        re.sub(r" (?=[.,!?']|n't)", "", sentence.strip())
        for text in texts
        for sentence in SENTENCE.findall(text.replace("’", "'"))
        if sentence.count(" ") < LONGEST_DESCRIPTION
    )
    return sorted(set(filter(PLAIN_SENTENCE.fullmatch, found)))


def crossed(examples: list[Example], space: Space, random: Random, count: int) -> Iterator[Pair]:
    """Replies, after a question that is like their own."""
    questions = sorted({example.question for example in examples})
    near = dict(zip(questions, space.nearest(questions, questions, NEIGHBOURS), strict=True))
    for question, reply, _ in _drawn(examples, random, count):
        yield random.choice([other for other in near[question] if other != question]), reply


def borrowed(
    examples: list[Example], sentences: list[str], space: Space, random: Random, count: int
) -> Iterator[Pair]:
    """Questions, with a sentence from elsewhere that is like one of their replies."""
    short = [each for each in sentences if each.count(" ") < LONGEST_BORROWED]
    drawn = _drawn(examples, random, count)
    found = space.nearest([example.reply for example in drawn], short, 1)
    return ((example.question, reply) for example, (reply,) in zip(drawn, found, strict=True))


def reworded(
    examples: list[Example], sentences: list[str], space: Space, random: Random, count: int
) -> Iterator[Pair]:
    """Pairs in which one word has given way to a related one, which may be its opposite."""
    used = {word for example in examples for word in _content(" ".join(example[:2]))}
    counts = Counter(word for sentence in sentences for word in _content(sentence))
    common = [word for word in space.words if word in used or counts[word] > 2]
    near = dict(zip(common, space.nearest(common, common, NEIGHBOURS), strict=True))
    for question, reply, _ in _drawn(examples, random, count):
        words = [word for word in 2 * _content(reply) + _content(question) if word in near]
        if words:
            old = random.choice(words)
            new = random.choice([word for word in near[old] if word[:4] != old[:4]] or [old])
            pattern = re.compile(rf"\b{old}\b", re.IGNORECASE)
            changed = pattern.sub(new, reply)
            is_kept = changed != reply and random.random() < 0.5
            yield question if is_kept else pattern.sub(new, question), changed


def shortened(examples: list[Example]) -> Iterator[Pair]:
    """Questions, with each single sentence of a longer reply, and the reply without its first."""
    for question, reply, _ in examples:
        if (
            len(parts := [part.strip() for part in SENTENCE.findall(reply) if WORD.search(part)])
            > 1
        ):
            yield from ((question, part) for part in (*parts, " ".join(parts[1:])))


def described(
    sentences: list[str], adjectives: Iterable[str], space: Space, random: Random, count: int
) -> Iterator[Pair]:
    """Sentences that say what a thing is like, after a question with another adjective."""
    known, uses = set(adjectives) - NEVER_SCORED, defaultdict(list)
    for sentence in sentences:
        if (match := DESCRIPTION.match(sentence.lower())) and match[3] in known:
            uses[match[3]].append((sentence, match[1], match[2].strip().replace("'s", "is")))
    common = sorted(uses, key=lambda word: -len(uses[word]))[:COMMON_ADJECTIVES]
    weights = {word: len(uses[word]) ** 0.6 for word in common}
    near = dict(zip(common, space.nearest(common, common, 3 * NEIGHBOURS), strict=True))
    for replied in random.choices(common, list(weights.values()), k=count):
        choices = near[replied] if random.random() < KINDRED_SHARE else common[:100]
        (asked,) = random.choices(choices, [weights[word] for word in choices])
        sentence, subject, verb = random.choice(uses[replied])
        question = random.choice(QUESTION_FRAMES).format(be=verb, it=subject, word=asked)
        yield question.capitalize(), sentence[0].upper() + sentence[1:]


def _drawn(examples: list[Example], random: Random, count: int) -> list[Example]:
    """No example is drawn twice before all have been drawn once."""
    rounds = (random.sample(examples, len(examples)) for _ in range(count))
    return list(islice(chain.from_iterable(rounds), count))


def _content(text: str) -> list[str]:
    return [w for w in _words(text) if len(w) > 3 and w not in NEVER_SCORED]


def _words(text: str) -> list[str]:
    return WORD.findall(text.lower())
