"""Readers, models and enrichments that another package supplies."""

import pytest
from published_corpus import invent_reviews
from scipy.sparse import csr_array

import spacy_psss
from spacy_psss import registry
from spacy_psss.errors import PsssError
from spacy_psss.training.config import CONFIGS, resolve
from spacy_psss.training.published.enrichment import EnrichedMatrix
from spacy_psss.training.published.synsets import Synsets


@registry.enrichments.register("test.plain_counts.v1")
def make_plain_counts(most_uses: int, transposed: bool = False):
    def enrich(text):
        counts = csr_array(text.rows_by_review.minimum(most_uses))
        synsets = Synsets(text, relations=[], synonyms=True)
        return EnrichedMatrix(synsets, text.stars, [counts.T if transposed else counts])

    return enrich


@registry.readers.register("test.echo.v1")
def echo(paths, limit: int = 3, **others):
    return paths, limit, others


def train_with(folder, name, settings):
    head = (CONFIGS / f"{name}.cfg").read_text().split("@enrichments")[0]
    (folder / "own.cfg").write_text(f'{head}@enrichments = "test.plain_counts.v1"\n{settings}')
    return spacy_psss.train(invent_reviews(300), config=folder / "own.cfg")


@pytest.mark.parametrize("name", ["bhem", "shem"])
def test_a_plugin_supplies_the_algorithm_of_enrichment(tmp_path, name):
    lexicon = train_with(tmp_path, name, "most_uses = 1")
    assert lexicon.orientation("excellent") > 0 > lexicon.orientation("awful")
    # Only the paper's enrichment passes a word's reviews on to its other senses.
    known = set(lexicon.arrays["known"].nonzero()[0])
    assert known <= set(lexicon.arrays["counted_rows"])
    published = spacy_psss.train(invent_reviews(300), config=name)
    assert published.arrays["known"].sum() > len(known)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('most_uses = "few"', "most_uses"),
        ("", "most_uses"),
        ("most_uses = 1\nwindow = 3", "window"),
        ("most_uses = 1\ntransposed = true", "enriched matrix"),
    ],
)
def test_a_plugins_settings_and_result_are_checked(tmp_path, settings, message):
    with pytest.raises(PsssError, match=message):
        train_with(tmp_path, "bhem", settings)


def test_a_reader_gets_the_paths_and_then_its_settings():
    section = {"@readers": "test.echo.v1", "mode": "fast"}
    assert resolve(section, ["a"], limit=5) == (["a"], 5, {"mode": "fast"})
    with pytest.raises(PsssError, match="limit"):
        resolve(section, ["a"], limit="many")
