"""Answers for questions and replies that the caller has already paired."""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from .answers.verdicts import as_exchange
from .batching import batches
from .component import EmotionAnnotator
from .errors import PsssError

MOST_CHARACTERS = 1500
"""Of the end of a question and of the start of a reply: more than the rules ever read."""
BATCH_PAIRS = 256


def answer_pairs(
    nlp: Language, pairs: Iterable[tuple[str, str]], name: str | None = None
) -> Iterator[dict[str, Any]]:
    """Yield an exchange for each (question, reply), in order.

    Offsets count in `question + " " + reply`. `name` picks one of several components.
    """
    return _exchanges(nlp, pairs, _component_name(nlp, name))


def paired_docs(
    nlp: Language, skipped: list[str], pairs: Iterable[tuple[str, str]]
) -> Iterator[tuple[list[Doc], list[int]]]:
    """Batches of Docs as the component would get them, and where each one's question ends."""
    for_text, for_length = tee((_asked(q), r[:MOST_CHARACTERS]) for q, r in pairs)
    texts = (f"{question} {reply}" for question, reply in for_text)
    for docs in batches(nlp.pipe(texts, disable=skipped, batch_size=BATCH_PAIRS), BATCH_PAIRS):
        yield docs, [len(next(for_length)[0]) for _ in docs]


def _exchanges(nlp: Language, pairs: Iterable[Any], name: str) -> Iterator[dict[str, Any]]:
    component: Any = nlp.get_pipe(name)
    engine = component.prepare()
    to_read, to_report = tee(_checked(pair, number) for number, pair in enumerate(pairs, 1))
    from_ours_on = nlp.component_names[nlp.component_names.index(name) :]
    for docs, question_ends in paired_docs(nlp, from_ours_on, to_read):
        for verdict in engine.answer_pairs(docs, question_ends):
            question, reply = next(to_report)
            yield as_exchange(question, reply, 0, len(question) + 1, verdict)


def _asked(question: str) -> str:
    """With a question mark, so that no negation or phrase runs on into the reply."""
    question = question[-MOST_CHARACTERS:].rstrip()
    return question if "?" in question else question.rstrip(".!") + "?"


def _checked(pair: Any, number: int) -> tuple[str, str]:
    parts = tuple(pair) if isinstance(pair, Iterable) and not isinstance(pair, str | dict) else ()
    if len(parts) != 2 or not all(isinstance(part, str) for part in parts):
        raise PsssError(f"Pair {number} is not a question and a reply as two strings: {pair!r:.80}")
    return str(parts[0]), str(parts[1])


def _component_name(nlp: Language, name: str | None) -> str:
    ours = {own: pipe for own, pipe in nlp.components if isinstance(pipe, EmotionAnnotator)}
    names = [own for own in ours if name in (None, own)]
    if not names:
        named = f" named {name!r}" if name else ""
        raise PsssError(
            f"The pipeline has no psss_emotions component{named}. Add one with nlp.add_pipe."
        )
    for own in names:
        if ours[own].answers != "off":
            return own
    raise PsssError(f"The component {names[0]!r} has answers='off'. Choose another mode.")
