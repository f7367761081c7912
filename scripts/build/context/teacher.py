"""The teacher: a transformer, tuned on people's labels, that labels text for the network."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as logistic_loss
from transformers import AutoModel, AutoTokenizer

from spacy_psss.annotate.opinions import OPINION_SCORES, find_pairs
from spacy_psss.answers.deberta import narrow_positions
from spacy_psss.batching import batches
from spacy_psss.lexicon.emotions import EMOTIONS
from spacy_psss.progress import progress
from spacy_psss.storage import replacing

from . import labelled
from .examples import Example
from .held_back import without_cases, without_their_phrases
from .targets import Labels, known_sum, labels_of, opinion_loss, span_means, tone_loss
from .written import written_examples, written_sentences

MODEL = "cross-encoder/nli-deberta-v3-small"
REVISION = "fa2804872c3b4bd748f38c0185cc85775361e735"
MOST_WORDS, MOST_PIECES = 56, 80
BATCH_WORDS = 640
RATE, HEAD_RATE, LAYER_DECAY, WARM_UP = 9e-5, 1e-3, 0.85, 0.05
SAVE_EVERY = 300


class Teacher(nn.Module):
    """An encoder with outputs for a whole text, and for each of spaCy's tokens."""

    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
        self.encoder = AutoModel.from_pretrained(
            MODEL, revision=REVISION, attention_probs_dropout_prob=0
        )
        narrow_positions(self.encoder, MOST_PIECES)
        self.encoder.requires_grad_(False).encoder.layer[1:].requires_grad_(True)
        width = self.encoder.config.hidden_size
        self.of_text = nn.Linear(width, 3 + 1 + len(EMOTIONS))
        self.of_token = nn.Linear(width, OPINION_SCORES + 1)

    def forward(self, examples: Sequence[Example]) -> tuple[Tensor, Tensor]:
        """By text: tones, orientation, emotions. By token: opinion scores, then its sign."""
        pieces = self.tokenizer(
            [example.text for example in examples],
            padding=True, truncation=True, max_length=MOST_PIECES, return_offsets_mapping=True,
        )  # fmt: skip
        mask = torch.tensor(pieces["attention_mask"])
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(torch.tensor(pieces["input_ids"]), mask)[0].float()
        means = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        by_piece, firsts = self.of_token(states), []
        for row, example in enumerate(examples):
            sizes = (len(w) + s for w, s in zip(example.words, example.spaces, strict=True))
            starts = torch.tensor([0, *accumulate(sizes)][:-1])
            ends = torch.tensor([end for _, end in pieces["offset_mapping"][row]]).cummax(0)[0]
            places = torch.searchsorted(ends, starts, right=True).clamp(max=len(ends) - 1)
            firsts.append(places + row * len(ends))
        return self.of_text(means), by_piece.flatten(0, 1)[torch.cat(firsts)]

    @torch.no_grad()
    def label(self, examples: Sequence[Example]) -> Iterator[Example]:
        """Yield the examples with the teacher's labels, shortest first."""
        self.eval().encoder.bfloat16()
        by_size = sorted(examples, key=lambda example: len(self.tokenizer.tokenize(example.text)))
        for batch in batches(by_size, full_size=1500, size_of=lambda x: len(x.words) + 2):
            texts, tokens = self(batch)
            by_example = tokens.split([len(example.words) for example in batch])
            for example, text, own in zip(batch, texts.double(), by_example, strict=True):
                scores, signs = own[:, :-1].numpy(), (own[:, -1] / 2).tanh().numpy()
                yield replace(
                    example,
                    tones=text[:3].softmax(0).round(decimals=4).tolist(),
                    orientation=round(float(text[3].tanh()), 3),
                    emotions=text[4:].sigmoid().round(decimals=3).tolist(),
                    triplets=[
                        (
                            *(target or (0, 0)),
                            *opinion,
                            round(float(signs[slice(*opinion)].mean()), 2),
                        )
                        for opinion, target in find_pairs(scores, [len(scores)])
                    ],
                )


def curriculum(data: Path, random: Random) -> list[Example]:
    """Each source, drawn as often as the time is worth: small and hard sets several times."""
    draws = [
        (labelled.dynasent(data), 11_200),
        (labelled.sst(data, phrases=False), 8_500),
        (labelled.sst(data, phrases=True), 6_000),
        (labelled.emobank(data), 3_500),
        (labelled.goemotions(data), 15_000),
        (labelled.xed(data), 3_000),
        (labelled.brighter(data), 2_700),
        (labelled.oats(data), 3_000),
        (labelled.opinions(data, "restaurants"), 5_200),
        (labelled.opinions(data, "laptops"), 3_700),
        (labelled.opinions(data, "DMASTE"), 19_000),
        (written_examples(26, random), 5_000),
        (without_their_phrases(written_sentences()), 5_500),
    ]
    chosen = []
    for source, count in draws:
        examples = [
            example for example in without_cases(source) if 0 < len(example.words) <= MOST_WORDS
        ]
        # A weighted draw without repeats (Efraimidis and Spirakis).
        examples.sort(key=lambda example: -(random.random() ** (1 / example.weight)))
        chosen += (examples * math.ceil(count / len(examples)))[:count]
    return chosen


def train_teacher(data: Path, output: Path) -> None:
    """A run that was stopped goes on from its last checkpoint."""
    random, teacher = Random(0), _seeded_teacher().train()
    examples = curriculum(data, random)
    examples.sort(key=lambda example: len(example.text) * random.uniform(0.9, 1.1))
    steps = list(batches(examples, 64, full_size=BATCH_WORDS, size_of=lambda x: len(x.words)))
    random.shuffle(steps)
    layers = teacher.encoder.encoder.layer[:0:-1]
    groups = [{"params": x.parameters(), "lr": RATE * LAYER_DECAY**i} for i, x in enumerate(layers)]
    groups += [
        {"params": x.parameters(), "lr": HEAD_RATE} for x in (teacher.of_text, teacher.of_token)
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARM_UP * len(steps)), 1 - step / len(steps))
    )
    checkpoint = output.with_suffix(".checkpoint")
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        teacher.load_state_dict(saved["weights"], strict=False)
        optimizer.load_state_dict(saved["optimizer"])
        schedule.load_state_dict(saved["schedule"])
    for step in progress(range(schedule.last_epoch, len(steps)), "Tuning the teacher", "steps"):
        torch.manual_seed(step)
        texts, tokens = teacher(steps[step])
        (_loss(texts, tokens, labels_of(steps[step])) / 32).backward()
        nn.utils.clip_grad_norm_(teacher.parameters(), 2.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        if (step + 1) % SAVE_EVERY == 0:
            state = {"optimizer": optimizer.state_dict(), "schedule": schedule.state_dict()}
            with replacing(checkpoint) as file:
                torch.save(state | {"weights": _tuned(teacher)}, file)
    with replacing(output) as file:
        torch.save(_tuned(teacher), file)
    checkpoint.unlink(missing_ok=True)


def load_teacher(path: Path) -> Teacher:
    teacher = _seeded_teacher()
    teacher.load_state_dict(torch.load(path, weights_only=True), strict=False)
    return teacher


def _seeded_teacher() -> Teacher:
    torch.manual_seed(0)
    return Teacher()


def _tuned(teacher: Teacher) -> dict[str, Tensor]:
    return {name: x.data for name, x in teacher.named_parameters() if x.requires_grad}


def _loss(texts: Tensor, tokens: Tensor, labels: Labels) -> Tensor:
    errors = (texts[:, 3].tanh() - labels.orientations.nan_to_num()) ** 2
    emotions = logistic_loss(texts[:, 4:], labels.emotions.nan_to_num(), reduction="none")
    signs = span_means(tokens[:, -1:], labels.opinions)[:, 0]
    return (
        tone_loss(texts[:, :3], labels)
        + 2 * known_sum(errors, labels.orientations)
        + 0.7 * known_sum(emotions, labels.emotions)
        + opinion_loss(tokens[:, :-1], labels)
        + 0.5 * logistic_loss(signs, (labels.opinions[:, 2] > 0).float(), reduction="sum")
    )
