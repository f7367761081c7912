"""The steps of the `base` workflow. Slow results are kept in a work folder for later steps."""

import csv
from itertools import chain
from pathlib import Path

import numpy as np
import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc, DocBin

from spacy_psss.errors import PsssError
from spacy_psss.progress import progress
from spacy_psss.storage import DATA
from spacy_psss.training.counting import PRIOR

from ...downloads import Downloads
from ...goemotions import read_goemotions
from ...reviews import read_domains
from .build_prior import build_prior
from .build_senses import build_senses
from .corpora import is_fully_tagged, plain_text, read_semcor, sample_sentences
from .encoder import describe, load_encoder
from .sense_features import describe_senses, with_categories
from .teacher import Lessons, Teacher
from .word_vectors import WordVectors, rank_words
from .wordnet import read_wordnet

TAGGER = "en_core_web_lg"
TAGGED_WORDS = {
    "films": 250_000, "hotels": 300_000, "products": 350_000, "apps": 100_000,
    "comments": 300_000, "semcor": 350_000, "emobank": 200_000, "definitions": 400_000,
}  # fmt: skip
EMBEDDINGS, TAGGED, WORDS, LESSONS = "glosses.npy", "tagged.spacy", "words.txt", "lessons.npz"


def encode_glosses(data: Downloads, work: Path) -> None:
    glosses = [describe(synset) for synset in read_wordnet(data["wordnet"]).synsets]
    work.mkdir(parents=True, exist_ok=True)
    np.save(work / EMBEDDINGS, load_encoder().embed(glosses))


def tag_text(data: Downloads, work: Path) -> None:
    """Tag a sample of each kind of text, and rank the words of all of it by frequency."""
    wordnet = read_wordnet(data["wordnet"])
    untagged = (d for d in read_semcor(data["semcor"], wordnet) if not is_fully_tagged(d))
    with (data["emobank"] / "emobank.csv").open(encoding="utf-8", newline="") as file:
        emobank = [row["text"] for row in csv.DictReader(file)]
    texts = _review_texts(data) | {
        "comments": [text for text, _ in read_goemotions(data["goemotions"] / "train.tsv")],
        "semcor": [plain_text(sentence) for document in untagged for sentence in document],
        "emobank": emobank,
        "definitions": [synset.definition for synset in wordnet.synsets],
    }
    work.mkdir(parents=True, exist_ok=True)
    (work / WORDS).write_text("\n".join(rank_words(texts.values())))
    sample = [s for name, size in TAGGED_WORDS.items() for s in sample_sentences(texts[name], size)]
    docs = load_tagger().pipe(progress(sample, "Tagging", "sentences"))
    DocBin(["POS"], docs=docs).to_disk(work / TAGGED)


def teach_senses(data: Downloads, work: Path) -> None:
    wordnet, vectors = read_wordnet(data["wordnet"]), _word_vectors(work)
    features = describe_senses(wordnet, vectors, np.load(work / EMBEDDINGS))
    torch.manual_seed(0)
    teacher = Teacher(load_encoder(), with_categories(features, wordnet))
    teacher.learn(wordnet, list(read_semcor(data["semcor"], wordnet)))
    lessons = teacher.read([[token.text for token in doc] for doc in _tagged(work)])
    np.savez(work / LESSONS, contexts=lessons.contexts, senses=lessons.senses)


def compile_senses(data: Downloads, work: Path) -> None:
    wordnet, vectors = read_wordnet(data["wordnet"]), _word_vectors(work)
    build_senses(
        wordnet,
        list(read_semcor(data["semcor"], wordnet)),
        _tagged(work),
        Lessons(**np.load(work / LESSONS)),
        vectors,
        load_encoder(),
        describe_senses(wordnet, vectors, np.load(work / EMBEDDINGS)),
        DATA,
    )


def spread_seeds(data: Downloads, work: Path) -> None:
    wordnet, vectors = read_wordnet(data["wordnet"]), _word_vectors(work)
    comments = read_goemotions(data["goemotions"] / "train.tsv")
    texts = chain.from_iterable(_review_texts(data).values())
    build_prior(wordnet, vectors, np.load(work / EMBEDDINGS), comments, texts).to_disk(PRIOR)


def load_tagger() -> Language:
    if not spacy.util.is_package(TAGGER):
        raise PsssError(f"This step needs {TAGGER}. Run: python -m spacy download {TAGGER}")
    return spacy.load(TAGGER, enable=["tok2vec", "tagger", "attribute_ruler"])


def _review_texts(data: Downloads) -> dict[str, list[str]]:
    return {name: [r.text for r in reviews] for name, reviews in read_domains(data).items()}


def _word_vectors(work: Path) -> WordVectors:
    return WordVectors(load_tagger().vocab, (work / WORDS).read_text().split())


def _tagged(work: Path) -> list[Doc]:
    return list(DocBin().from_disk(work / TAGGED).get_docs(spacy.blank("en").vocab))
