"""Vectors in which adjectives on one side of a scale point together, and opposites apart.

WordNet says so for few pairs. A map from pretrained vectors, fitted to those, says it for all:
"mild" is against "cold", and "outrageous" is with "expensive".
"""

from collections import defaultdict

import numpy as np
import torch
from torch import nn

from spacy_psss.answers.vocabulary import UNIT
from spacy_psss.lexicon.lexicon import load
from spacy_psss.wordnet.glossary import load_glossary
from spacy_psss.wordnet.inventory import ADJECTIVE, NO_SENSE, load_inventory

DIMENSIONS, HIDDEN_WIDTH = 64, 192
STEPS, PAIRS_PER_STEP = 2000, 256
RELATED_SIDE_SHARE = 0.2
"""How often the second word comes from a side that WordNet links with "see also"."""
UNRELATED_WEIGHT = 3.0
FREQUENCY_POWER = 0.4
INPUT_SCALE = 6.0


def learn_scale_vectors(
    adjectives: list[str], vectors: np.ndarray, random: np.random.Generator
) -> np.ndarray:
    triples = torch.from_numpy(_triples(adjectives, STEPS * PAIRS_PER_STEP, random))
    inputs = torch.from_numpy(vectors) * INPUT_SCALE
    network = nn.Sequential(
        nn.Linear(inputs.shape[1], HIDDEN_WIDTH), nn.Tanh(), nn.Linear(HIDDEN_WIDTH, DIMENSIONS)
    )
    optimizer = torch.optim.AdamW(network.parameters(), 2e-3, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.02, STEPS)
    for batch in triples.split(PAIRS_PER_STEP):
        word, ally, rival = nn.functional.normalize(network(inputs[batch]), dim=-1).unbind(1)
        loss = ((word * (ally - rival)).sum(-1) / 2 - 1).square().mean()
        loss += UNRELATED_WEIGHT * (word @ ally.T).square().mean()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    with torch.no_grad():
        return (nn.functional.normalize(network(inputs)) * UNIT).round().numpy().astype(np.int8)


def _triples(adjectives: list[str], count: int, random: np.random.Generator) -> np.ndarray:
    """Rows of a word, one on its side and one on the other, drawn by how usual their senses are."""
    inventory = load_inventory()
    antonyms = inventory.antonyms
    arrays = load().arrays
    weights = np.ones(len(arrays["known"]))
    weights[arrays["counted_rows"]] += arrays["counts"].sum(axis=1) ** FREQUENCY_POWER
    members: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for row, form in enumerate(inventory.forms(adjectives).tolist()):
        for sense, share in zip(*inventory.senses(form, ADJECTIVE), strict=True):
            if antonyms[sense] != NO_SENSE and antonyms[antonyms[sense]] != NO_SENSE:
                members[int(antonyms[antonyms[sense]])].append((row, share * weights[sense]))
    sides = [side for side in members if antonyms[side] in members]
    related = defaultdict(list)
    for side, other in load_glossary().relation("also").tolist():
        if other in members and antonyms[other] in members:
            related[side].append(other)

    def draw(side: int, size: int) -> np.ndarray:
        rows, shares = np.array(members[side]).T
        return random.choice(rows.astype(int), size, p=shares / shares.sum())

    masses = np.sqrt([sum(share for _, share in members[side]) for side in sides])
    triples = []
    for side, size in zip(sides, random.multinomial(count, masses / masses.sum()), strict=True):
        share = RELATED_SIDE_SHARE / len(related[side]) if related[side] else 0
        borrowed = dict.fromkeys(related[side], int(size * share))
        for other, part in (borrowed | {side: size - sum(borrowed.values())}).items():
            triples.append([draw(side, part), draw(other, part), draw(antonyms[other], part)])
    return random.permutation(np.hstack(triples).T)
