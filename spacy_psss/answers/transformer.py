"""A pretrained DeBERTa with the bundled adapter, for `answers="transformer"`."""

import multiprocessing
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
import torch
from transformers import AutoTokenizer, DebertaV2ForSequenceClassification

from ..batching import batches
from ..errors import PsssError
from ..storage import DATA, read_archive
from .deberta import finish_first_piece_only, narrow_positions
from .reading import Reading
from .sites import Site
from .text import BatchText
from .verdicts import CLASSES

KIND, ADAPTER = "answer adapter", DATA / "answer_adapter.npz"
PRETRAINED = "cross-encoder/nli-deberta-v3-base"
REVISION = "6c749ce3425cd33b46d187e45b92bbf96ee12ec7"
QUESTION_PIECES, REPLY_PIECES = 29, 48
"""How much is read of the question's end and of the reply's start."""
BATCH_PIECES = 1024


class Transformer:
    """Reads the reply as a premise, and the question as what may follow from it."""

    def __init__(self, folder: str | None = None) -> None:
        self.origin = folder or PRETRAINED
        self.arrays: dict[str, np.ndarray] = {}
        if folder and not Path(folder, "config.json").is_file():
            raise PsssError(f"answer_model must be a folder that holds {PRETRAINED}, not {folder}.")
        source: Any = {"local_files_only": True} if folder else {"revision": REVISION}
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(self.origin, **source)
            self.network: Any = DebertaV2ForSequenceClassification.from_pretrained(
                self.origin, use_safetensors=True, dtype=torch.float32, **source
            )
        except Exception as error:  # the hub, the tokenizer and safetensors share no base error
            hint = "" if folder else " Offline, set answer_model to a folder that holds it."
            cause = str(error).partition("\n")[0]
            raise PsssError(f"Cannot load {self.origin}: {cause}{hint}") from error
        self.network.eval().requires_grad_(False)
        self.fingerprint = self.network.classifier.weight[:, :8].numpy().copy()
        """A few pretrained weights, by which an adapter knows its own model."""
        self._positions = self.network.deberta.encoder.rel_embeddings.weight.data
        self._lock = Lock()
        finish_first_piece_only(self.network.deberta)

    def adapt(self, arrays: Mapping[str, np.ndarray]) -> None:
        """Add each layer's change, which is the product of two thin int8 matrices and a step."""
        if not np.array_equal(self.fingerprint, arrays["fingerprint"]):
            raise PsssError(f"{self.origin} is not {PRETRAINED} at revision {REVISION}.")
        self.arrays = dict(arrays)
        for name, layer in self.network.named_modules():
            if f"{name}.down" in arrays:
                down, up = (torch.tensor(arrays[f"{name}.{part}"]) for part in ("down", "up"))
                layer.weight += (down.float() @ up.float()).T * float(arrays[f"{name}.step"])
        head = self.network.classifier = torch.nn.Linear(*arrays["head"].T.shape)
        head.weight.data, head.bias.data = map(torch.tensor, (arrays["head"], arrays["head_bias"]))

    def judge(self, text: BatchText, readings: list[Reading]) -> np.ndarray:
        sites, spoken = (reading.site for reading in readings), text.as_spoken
        return self.scores(
            [(spoken(s.start, s.end), spoken(s.reply_start, _read_to(s))) for s in sites]
        )

    def pieces(self, question: str, reply: str) -> list[int]:
        tokenizer = self._tokenizer
        asked, replied = (
            tokenizer.encode(" ".join(text.split()), add_special_tokens=False, verbose=False)
            for text in (question, reply)
        )
        start, end = tokenizer.cls_token_id, tokenizer.sep_token_id
        return [start, *replied[:REPLY_PIECES], end, *asked[-QUESTION_PIECES:], end]

    def forward(self, rows: Sequence[list[int]]) -> torch.Tensor:
        """From the pieces of each pair to scores of shape (pairs, CLASSES)."""
        pieces = torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], True)
        with self._lock:
            positions = self.network.deberta.encoder.rel_embeddings.weight
            positions.data = self._positions.to(positions.dtype)
            narrow_positions(self.network.deberta, pieces.shape[1])
            return self.network(pieces, attention_mask=(pieces != 0).long()).logits.float()

    def scores(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """Of shape (pairs, CLASSES), before calibration."""
        if multiprocessing.parent_process():
            torch.set_num_threads(1)  # a forked worker hangs on its parent's thread pool
        rows = [self.pieces(*pair) for pair in pairs]
        order = sorted(range(len(rows)), key=lambda i: len(rows[i]))
        scores = np.zeros((len(rows), len(CLASSES)))
        with torch.inference_mode():
            for chosen in batches(order, full_size=BATCH_PIECES, size_of=lambda i: len(rows[i])):
                scores[chosen] = self.forward([rows[i] for i in chosen]).numpy()
        return scores


@lru_cache(maxsize=1)
def load_transformer(folder: str | None) -> Transformer:
    """Components share one copy, which is large."""
    transformer = Transformer(folder)
    transformer.adapt(read_archive(KIND, ADAPTER).arrays)
    return transformer


def _read_to(site: Site) -> int:
    return min(site.reply_end, site.reply_start + REPLY_PIECES)
