"""The papers' two tasks: the orientation of words, and answers from marked adjectives."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from spacy_psss.answers.paper import paper_answer
from spacy_psss.answers.verdicts import NO, YES
from spacy_psss.english.spelling import find_form
from spacy_psss.reading import Review
from spacy_psss.training.counting import annotate
from spacy_psss.training.published.orientation import Space
from spacy_psss.training.published.synsets import Synsets, first_sense
from spacy_psss.wordnet.inventory import ADJECTIVE, NO_SENSE, load_inventory

from ..answers import MarkedPair
from ..metrics import Scores, macro_scores

FEWEST_USES = 5
WORD = re.compile(r"[a-z]+(?:-[a-z]+)*")
TURNED = {YES: NO, NO: YES}

Outcome = dict[str, Scores]
"""By task: orientation, answers, and their variants."""


class WordCounter:
    """Counts plain spellings, so that which words are tested does not depend on any model."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def watch(self, reviews: Iterable[Review]) -> Iterator[Review]:
        for review in reviews:
            self._counts.update(WORD.findall(review.text.lower()))
            yield review

    def keep_common(self, signs: Mapping[str, int]) -> dict[str, int]:
        return {word: sign for word, sign in signs.items() if self._counts[word] >= FEWEST_USES}


class Tasks:
    """The papers' two tasks: the orientation of words, and indirect answers."""

    def __init__(self, signs: Mapping[str, int], pairs: Sequence[MarkedPair]) -> None:
        self.signs, self.pairs = signs, pairs
        # Of two adjectives with a slash between, the first is taken.
        self.adjectives = (
            [pair.question_adjective.split("/")[0] for pair in pairs],
            [pair.reply_adjective.split("/")[0] for pair in pairs],
        )
        texts = ([pair.question for pair in pairs], [pair.reply for pair in pairs])
        self._chosen_senses = [
            list(map(chosen_sense, *side)) for side in zip(self.adjectives, texts, strict=True)
        ]
        self._places: dict[Synsets, list[np.ndarray]] = {}

    def score_orientations(self, orientations: np.ndarray) -> Scores:
        """NaN and 0 are wrong."""
        predicted = np.sign(np.nan_to_num(orientations)).astype(int).tolist()
        return macro_scores(list(self.signs.values()), predicted)

    def score_answers(self, similarities: np.ndarray) -> Outcome:
        """By Figure 4 of 2013, which knows no negation; and turned round where one is marked."""
        gold = [pair.answer for pair in self.pairs]
        answers = [paper_answer(value) for value in np.nan_to_num(similarities).tolist()]
        turned = [
            TURNED.get(answer) if pair.negation else answer
            for pair, answer in zip(self.pairs, answers, strict=True)
        ]
        return {"answers": macro_scores(gold, answers), "negated": macro_scores(gold, turned)}

    def score_vectors(self, synsets: Synsets, vectors: np.ndarray) -> Outcome:
        if synsets not in self._places:
            self._places[synsets] = self._locate(synsets)
        words, *adjectives = self._places[synsets]
        space, plain = Space(synsets, vectors), Space(synsets, vectors, antonyms=False)
        chosen = self.score_answers(space.similarities(*adjectives[2:]))
        return {
            "orientation": self.score_orientations(space.orientations(words)),
            "orientation without antonyms": self.score_orientations(plain.orientations(words)),
            **self.score_answers(space.similarities(*adjectives[:2])),
            **{f"chosen {task}": scores for task, scores in chosen.items()},
        }

    def _locate(self, synsets: Synsets) -> list[np.ndarray]:
        """The places of the words, of both adjectives' first senses, and of their chosen ones."""
        chosen = zip(self.adjectives, self._chosen_senses, strict=True)
        return [
            synsets.locate(self.signs),
            *(synsets.locate(side, ADJECTIVE) for side in self.adjectives),
            *(np.array(list(map(synsets.place, *side))) for side in chosen),
        ]


def chosen_sense(word: str, text: str) -> int:
    """The sense that a pipeline with no tagger gives its last use, or else its first sense."""
    ((tokens, records, *_),) = annotate([text])
    senses = records["sense"][tokens.forms == find_form(load_inventory(), word)]
    senses = senses[senses != NO_SENSE]
    return int(senses[-1]) if len(senses) else first_sense(word, ADJECTIVE)
