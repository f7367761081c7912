"""A transformer that learns senses from SemCor, and then reads far more text for the sense model.

Like the sense model, it adds the dot product of a context and a sense to the sense's log prior.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from spacy_psss.progress import progress

from .corpora import Document, Sentence, gloss_sentences, is_fully_tagged
from .encoder import Encoder, equal_lengths
from .optimizing import Group, minimize
from .sense_weights import rank_weight
from .word_vectors import principal_components
from .wordnet import WordNet

DIMENSIONS = 128
SEMCOR_PASSES = 2
BATCH_PIECES = 900
ENCODER_RATE, MAP_RATE, OWN_RATE = 2e-4, 1.5e-3, 1e-3


class Lessons(NamedTuple):
    """What the teacher makes of a text."""

    contexts: np.ndarray
    """(token, dimension), for all sentences in a row."""
    senses: np.ndarray
    """(sense id, dimension)"""


class Question(NamedTuple):
    """One word of a sentence, and the senses that it could have."""

    word: int
    candidates: list[int]
    priors: list[float]
    gold: int
    """Its place among the candidates."""


class Teacher(nn.Module):
    """A fine-tuned encoder for contexts, and a map from each sense's fixed features."""

    def __init__(self, encoder: Encoder, sense_features: np.ndarray) -> None:
        """The first columns of `sense_features` (sense id, feature) are the encoder's own."""
        super().__init__()
        self.encoder, self.network = encoder, encoder.network
        self.network.get_input_embeddings().requires_grad_(False)
        self.features = torch.from_numpy(sense_features)
        axes = principal_components(sense_features[:, : encoder.width], DIMENSIONS).copy()
        rest = sense_features.shape[1] - encoder.width
        self.context_map = nn.Parameter(torch.from_numpy(axes))
        self.sense_map = nn.Parameter(torch.from_numpy(np.pad(axes, ((0, rest), (0, 0)))))
        self.own_senses = nn.Parameter(torch.zeros(len(sense_features), axes.shape[1]))

    def contexts(self, pieces: list[list[int]]) -> torch.Tensor:
        """Equally long rows of piece ids -> (row, piece, dimension)."""
        with torch.autocast("cpu", torch.bfloat16):
            states = self.network(torch.tensor(pieces)).last_hidden_state
            return (states @ self.context_map).float()

    def senses(self, ids: torch.Tensor) -> torch.Tensor:
        """Sense ids (n,) -> (n, dimension)."""
        return self.features[ids] @ self.sense_map + self.own_senses.index_select(0, ids)

    def learn(self, wordnet: WordNet, semcor: Sequence[Document]) -> None:
        asked = [pair for d in semcor if is_fully_tagged(d) for pair in _ask(d, wordnet, 1)]
        # WordNet has about one example for each sense, however rare, so they follow no prior.
        asked = asked * SEMCOR_PASSES + list(_ask(list(gloss_sentences(wordnet)), wordnet, 0))
        random = Random(0)
        random.shuffle(asked)
        pieces, starts = self.encoder.split([words for words, _ in asked])
        batches = equal_lengths(pieces, BATCH_PIECES)
        random.shuffle(batches)

        def loss(step: int) -> torch.Tensor:
            rows = batches[step]
            found = [(i, starts[r][q.word], q) for i, r in enumerate(rows) for q in asked[r][1]]
            sentences, places, questions = zip(*found, strict=True)
            contexts = self.contexts([pieces[row] for row in rows])[sentences, places]
            return self._loss(contexts, questions)

        self.train()
        groups = [
            Group(self.network.parameters(), ENCODER_RATE),
            Group([self.context_map, self.sense_map], MAP_RATE),
            Group([self.own_senses], OWN_RATE),
        ]
        minimize(loss, groups, len(batches), "Teaching senses", warm_up=0.05)

    @torch.inference_mode()
    def read(self, sentences: Sequence[list[str]]) -> Lessons:
        self.eval()
        self.network.to(torch.bfloat16)
        pieces, starts = self.encoder.split(sentences)
        firsts = np.cumsum([0, *map(len, sentences)])
        contexts = np.zeros((firsts[-1], self.context_map.shape[1]), dtype=np.float16)
        for rows in progress(equal_lengths(pieces), "Reading senses", "batches"):
            states = self.contexts([pieces[row] for row in rows]).numpy()
            for row, state in zip(rows, states, strict=True):
                contexts[firsts[row] : firsts[row + 1]] = state[starts[row]]
        return Lessons(contexts, self.senses(torch.arange(len(self.features))).numpy())

    def _loss(self, contexts: torch.Tensor, questions: Sequence[Question]) -> torch.Tensor:
        ids, columns = np.unique([s for q in questions for s in q.candidates], return_inverse=True)
        owners = np.arange(len(questions)).repeat([len(q.candidates) for q in questions])
        priors = np.full((len(questions), len(ids)), -np.inf, dtype=np.float32)
        priors[owners, columns] = [prior for q in questions for prior in q.priors]
        gold = torch.from_numpy(ids.searchsorted([q.candidates[q.gold] for q in questions]))
        scores = contexts @ self.senses(torch.from_numpy(ids)).T + torch.from_numpy(priors)
        return nn.functional.cross_entropy(scores, gold, reduction="sum")


def _ask(
    document: list[Sentence], wordnet: WordNet, prior_weight: float
) -> Iterator[tuple[list[str], list[Question]]]:
    """The priors leave out the document's own uses, as they do for a new text."""
    own = Counter((word.lemma, word.sense) for sentence in document for word in sentence)
    for sentence in document:
        questions = []
        for place, word in enumerate(sentence):
            if word.sense is None:
                continue
            senses = wordnet.senses.get((word.lemma, wordnet.synsets[word.sense].pos), [])
            if len(senses) > 1 and word.sense in senses:
                counts = [
                    max(wordnet.tag_counts.get((word.lemma, sense), 0) - own[word.lemma, sense], 0)
                    + rank_weight(rank)
                    for rank, sense in enumerate(senses, 1)
                ]
                priors = (prior_weight * np.log(counts)).tolist()
                questions.append(Question(place, senses, priors, senses.index(word.sense)))
        if questions:
            yield [word.text.replace("_", " ") for word in sentence], questions
