"""The steps of the `base` workflow. Slow results are kept in a work folder for later steps."""

from itertools import islice
from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import DocBin

from ...downloads import Downloads
from ...errors import PsssError
from ...progress import progress
from ...reading import read_reviews
from ...storage import DATA
from ..counting import PRIOR
from ..goemotions import read_goemotions
from .build_prior import build_prior
from .build_senses import build_senses
from .corpora import read_semcor
from .encoder import describe, encode
from .word_vectors import WordVectors
from .wordnet import read_wordnet

TEACHER = "en_core_web_lg"
TAG_EVERY = 16
EMBEDDINGS, TAGGED = "glosses.npy", "tagged.spacy"


def encode_glosses(data: Downloads, work: Path) -> None:
    embeddings = encode([describe(synset) for synset in read_wordnet(data["wordnet"]).synsets])
    work.mkdir(parents=True, exist_ok=True)
    np.save(work / EMBEDDINGS, embeddings)


def tag_text(data: Downloads, work: Path) -> None:
    texts = [text for text, _ in read_goemotions(data["goemotions"] / "train.tsv")]
    texts += [review.text for review in islice(read_reviews([data["imdb"]]), 0, None, TAG_EVERY)]
    docs = DocBin(["POS"], docs=_teacher().pipe(progress(texts, "Tagging")))
    work.mkdir(parents=True, exist_ok=True)
    docs.to_disk(work / TAGGED)


def compile_senses(data: Downloads, work: Path) -> None:
    wordnet, vocab = read_wordnet(data["wordnet"]), _teacher().vocab
    semcor = list(read_semcor(data["semcor"], wordnet))
    vectors = WordVectors(vocab)
    tagged = list(DocBin().from_disk(work / TAGGED).get_docs(vocab))
    build_senses(wordnet, semcor, tagged, vectors, np.load(work / EMBEDDINGS), DATA)


def spread_seeds(data: Downloads, work: Path) -> None:
    wordnet, vectors = read_wordnet(data["wordnet"]), WordVectors(_teacher().vocab)
    comments = read_goemotions(data["goemotions"] / "train.tsv")
    build_prior(wordnet, vectors, np.load(work / EMBEDDINGS), comments).to_disk(PRIOR)


def _teacher() -> Language:
    if not spacy.util.is_package(TEACHER):
        raise PsssError(f"This step needs {TEACHER}. Run: python -m spacy download {TEACHER}")
    return spacy.load(TEACHER, enable=["tok2vec", "tagger", "attribute_ruler"])
