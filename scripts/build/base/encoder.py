"""The pretrained encoder: embeddings of glosses and words, and the start of the teacher."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from spacy_psss.progress import progress

from .word_vectors import unit_rows
from .wordnet import Synset

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
GLOSS_PIECES, SENTENCE_PIECES = 48, 128
BATCH_PIECES = 2048


class Encoder:
    """A transformer and its tokenizer."""

    def __init__(self, tokenizer: Any, network: Any) -> None:
        self.tokenizer, self.network = tokenizer, network
        self.width: int = network.config.hidden_size

    @torch.inference_mode()
    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """Return unit vectors (text, width)."""
        network = self.network.to(torch.bfloat16).eval()
        pieces = self.tokenizer(list(texts), truncation=True, max_length=GLOSS_PIECES)["input_ids"]
        vectors = np.zeros((len(texts), self.width), dtype=np.float32)
        for batch in progress(equal_lengths(pieces), "Encoding", "batches"):
            states = network(torch.tensor([pieces[row] for row in batch])).last_hidden_state
            vectors[batch] = states.float().mean(dim=1).numpy()
        return unit_rows(vectors)

    def split(self, sentences: Sequence[list[str]]) -> tuple[list[list[int]], list[list[int]]]:
        """By sentence: its piece ids, and the place among them where each word starts."""
        words = sorted({word for sentence in sentences for word in sentence})
        ids = self.tokenizer(words, add_special_tokens=False)["input_ids"]
        ids_of, last = dict(zip(words, ids, strict=True)), SENTENCE_PIECES - 1
        all_pieces, all_starts = [], []
        for sentence in sentences:
            pieces, starts = [self.tokenizer.cls_token_id], []
            for word in sentence:
                starts.append(min(len(pieces), last))
                pieces += ids_of[word]
            all_pieces.append([*pieces[:last], self.tokenizer.sep_token_id])
            all_starts.append(starts)
        return all_pieces, all_starts


def load_encoder() -> Encoder:
    from transformers import AutoModel, AutoTokenizer

    parts = (
        kind.from_pretrained(ENCODER, revision=REVISION) for kind in (AutoTokenizer, AutoModel)
    )
    return Encoder(*parts)


def describe(synset: Synset) -> str:
    return f"{', '.join(synset.lemmas[:4])}: " + "; ".join(
        [synset.definition, *synset.examples[:2]]
    )


def equal_lengths(pieces: Sequence[list[int]], size: int = BATCH_PIECES) -> list[list[int]]:
    """Batches of rows, of about `size` pieces, that need no padding."""
    by_length = defaultdict(list)
    for row, ids in enumerate(pieces):
        by_length[len(ids)].append(row)
    return [
        rows[start : start + size // length]
        for length, rows in by_length.items()
        for start in range(0, len(rows), size // length)
    ]
