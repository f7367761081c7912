"""The steps of the `base` workflow. Slow results are kept in a work folder for later steps."""

from pathlib import Path

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import DocBin

from spacy_psss.errors import PsssError
from spacy_psss.progress import progress
from spacy_psss.reading import read_reviews
from spacy_psss.storage import DATA
from spacy_psss.training.counting import PRIOR

from ...downloads import Downloads
from ...goemotions import read_goemotions
from .build_prior import build_prior
from .build_senses import build_senses
from .corpora import read_semcor
from .encoder import describe, encode
from .word_vectors import WordVectors, rank_words
from .wordnet import read_wordnet

TEACHER = "en_core_web_lg"
TAG_EVERY = 16
EMBEDDINGS, TAGGED, WORDS = "glosses.npy", "tagged.spacy", "words.txt"


def encode_glosses(data: Downloads, work: Path) -> None:
    embeddings = encode([describe(synset) for synset in read_wordnet(data["wordnet"]).synsets])
    work.mkdir(parents=True, exist_ok=True)
    np.save(work / EMBEDDINGS, embeddings)


def tag_text(data: Downloads, work: Path) -> None:
    """Tag a sample, and rank the words of all the text by frequency."""
    comments = [text for text, _ in read_goemotions(data["goemotions"] / "train.tsv")]
    reviews = [review.text for review in read_reviews([data["imdb"]])]
    wordnet = read_wordnet(data["wordnet"])
    glosses = (" ".join([synset.definition, *synset.examples]) for synset in wordnet.synsets)
    semcor = (
        word.text for part in read_semcor(data["semcor"], wordnet) for s in part for word in s
    )
    work.mkdir(parents=True, exist_ok=True)
    (work / WORDS).write_text("\n".join(rank_words([comments, reviews, glosses, semcor])))
    texts = progress(comments + reviews[::TAG_EVERY], "Tagging")
    DocBin(["POS"], docs=_teacher().pipe(texts)).to_disk(work / TAGGED)


def compile_senses(data: Downloads, work: Path) -> None:
    wordnet, vocab = read_wordnet(data["wordnet"]), _teacher().vocab
    semcor = list(read_semcor(data["semcor"], wordnet))
    vectors = WordVectors(vocab, (work / WORDS).read_text().split())
    tagged = list(DocBin().from_disk(work / TAGGED).get_docs(vocab))
    build_senses(wordnet, semcor, tagged, vectors, np.load(work / EMBEDDINGS), DATA)


def spread_seeds(data: Downloads, work: Path) -> None:
    wordnet = read_wordnet(data["wordnet"])
    vectors = WordVectors(_teacher().vocab, (work / WORDS).read_text().split())
    comments = read_goemotions(data["goemotions"] / "train.tsv")
    texts = (review.text for review in read_reviews([data["imdb"]]))
    build_prior(wordnet, vectors, np.load(work / EMBEDDINGS), comments, texts).to_disk(PRIOR)


def _teacher() -> Language:
    if not spacy.util.is_package(TEACHER):
        raise PsssError(f"This step needs {TEACHER}. Run: python -m spacy download {TEACHER}")
    return spacy.load(TEACHER, enable=["tok2vec", "tagger", "attribute_ruler"])
