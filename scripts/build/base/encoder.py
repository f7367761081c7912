"""Sentence embeddings from a pretrained encoder, for glosses and words."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer, Truncation

from spacy_psss.progress import progress

from .wordnet import Synset

ENCODER = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
MAX_PIECES = 48
BATCH_SIZE = 64


def describe(synset: Synset) -> str:
    return f"{', '.join(synset.lemmas[:4])}: " + "; ".join(
        [synset.definition, *synset.examples[:2]]
    )


def encode(texts: Sequence[str]) -> np.ndarray:
    """Return one unit vector for each text."""
    tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
    tokenizer.truncation, tokenizer.padding = Truncation(max_length=MAX_PIECES), None
    pieces = [encoding.ids for encoding in tokenizer.compile().encode_batch(list(texts))]
    model = onnxruntime.InferenceSession(hf_hub_download(ENCODER, "onnx/model.onnx"))
    # Batches of equal length need no padding.
    by_length = defaultdict(list)
    for row, ids in enumerate(pieces):
        by_length[len(ids)].append(row)
    batches = [
        rows[start : start + BATCH_SIZE]
        for rows in by_length.values()
        for start in range(0, len(rows), BATCH_SIZE)
    ]
    vectors = np.zeros((len(texts), DIMENSIONS), dtype=np.float32)
    for batch in progress(batches, "Encoding", "batches"):
        inputs = np.array([pieces[row] for row in batch], dtype=np.int64)
        feed = {
            "input_ids": inputs,
            "attention_mask": np.ones_like(inputs),
            "token_type_ids": np.zeros_like(inputs),
        }
        vectors[batch] = model.run(None, feed)[0].mean(axis=1)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
