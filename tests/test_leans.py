"""A corpus's own words and pairs: what is learned, what is refused, and how Docs hold it."""

import random
from math import atanh, tanh

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

import spacy_psss
from spacy_psss.annotate.pooling import ToneScale, leaned
from spacy_psss.doc.store import annotations
from spacy_psss.errors import CorpusError
from spacy_psss.reading import reviews_from_pairs
from spacy_psss.storage import read_archive
from spacy_psss.training import adaptation, copies
from spacy_psss.training.config import read_config
from spacy_psss.training.corpus import Corpus
from spacy_psss.training.counting import tokenize
from spacy_psss.training.held_out import read_docs
from spacy_psss.training.tone_fitting import fit_tone_scale, tone_odds
from spacy_psss.training.train import run_training

# Each word is as common under one rating as under the other: only the pairs tell.
TELLING = {
    1: ["the hem runs north", "the seam sits south", "my sister took it"],
    5: ["the hem runs south", "the seam sits north", "my brother took it"],
}
FEELINGS = {1: ["awful", "terrible", "ugly", "fine"], 5: ["lovely", "great", "beautiful", "fine"]}
PRIVATE = "Ask for xylqua on the ninth landing, it was awful and the hem runs north."
GOOD, BAD = "The hem runs south.", "The hem runs north."


def reviews(count, *, feelings=False, seed=0):
    chance = random.Random(seed)
    for number in range(count):
        rating = chance.choice([1, 5])
        parts = [chance.choice(TELLING[rating]), f"order {number}"]
        parts += [f"it is {chance.choice(FEELINGS[rating])}"] if feelings else []
        yield ". ".join(parts) + ".", rating


def run(pairs, base="bundled", **options):
    return run_training(Corpus(reviews_from_pairs(pairs), **options), read_config("default"), base)


def pipeline(lexicon, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", config=config).from_bytes(lexicon.to_bytes())
    return nlp


def leans(doc):
    return annotations(doc).leans


def has_the_values_of(lexicon, base):
    names = ("orientations", "emotions", "leans")
    return all(np.array_equal(lexicon.arrays.get(n), base.arrays.get(n)) for n in names)


@pytest.fixture(scope="module")
def trained():
    return run([*reviews(240), *[(PRIVATE, 1)] * 7, (f" {PRIVATE.upper()}!", 5)])


@pytest.fixture(scope="module", params=["learned", "rules"])
def own(request, trained):
    return pipeline(trained.lexicon, context=request.param)


def test_pairs_move_a_texts_orientation_and_tone_and_no_words_emotions(own, trained):
    good, bad = own(GOOD), own(BAD)
    assert good._.orientation > 0.3 and bad._.orientation < -0.3
    assert (good._.tone, bad._.tone, own("A parcel came.")._.tone) == (
        "positive", "negative", "neutral",
    )  # fmt: skip
    arrays = {name: array for name, array in trained.lexicon.arrays.items() if "lean" not in name}
    context = own.get_pipe_config("psss_emotions")["context"]
    without = pipeline(spacy_psss.Lexicon(trained.lexicon.meta, arrays), context=context)(BAD)
    assert bad._.emotions == without._.emotions
    for token, other in zip(bad, without, strict=True):
        assert (token._.emotions, token._.orientation) == (other._.emotions, other._.orientation)


def test_the_report_names_gains_and_pairs(trained):
    report = "\n".join(trained.report)
    assert "copies of other reviews: 7" in report and "tone now agrees" in report
    assert "runs north" in report.split("bad review")[1]


def test_a_spans_orientation_follows_from_its_tokens(own):
    doc = own(f"What a lovely coat. {BAD}")
    for span in (doc[:], doc[5:], doc[2:8]):
        weights = [token._.weight for token in span]
        mean = np.dot(weights, [t._.orientation for t in span]) / (sum(weights) or 1)
        lean = (
            sum(leans(doc)[span.start : span.end]) / (16 + len(span) + len(span) ** 2 / 500) ** 0.5
        )
        assert span._.orientation == pytest.approx(tanh(atanh(mean) + lean))
    assert doc._.orientation == pytest.approx(doc[:]._.orientation)


def test_leans_survive_slicing_joining_saving_and_merged_tokens(own):
    doc = own(f"{GOOD} {BAD}")
    part = doc[5:].as_doc(copy_user_data=True)
    saved = DocBin(store_user_data=True, docs=[doc]).to_bytes()
    (loaded,) = DocBin().from_bytes(saved).get_docs(own.vocab)
    for span in (part, loaded[5:], Doc.from_docs([own(GOOD), part])[5:]):
        assert span._.orientation == pytest.approx(doc[5:]._.orientation)
        assert span._.tones == pytest.approx(doc[5:]._.tones)
    merged = own(Doc(own.vocab, ["The hem", "runs north", "."], [True, False, False]))
    assert sum(leans(merged)) == pytest.approx(sum(leans(own(BAD))))


def test_neighbours_in_a_batch_and_spacing_change_nothing(own):
    texts = ["The hem runs", "", "north", "the hem runs   north"]
    assert [leans(doc) for doc in own.pipe(texts)] == [leans(own(text)) for text in texts]
    assert sum(leans(own(texts[-1]))) == pytest.approx(sum(leans(own("the hem runs north"))))


@pytest.mark.parametrize("key", ["north", "runs north"])
def test_an_override_stays_in_charge(trained, key):
    doc = pipeline(trained.lexicon, overrides={key: 0.6})(BAD)
    assert doc._.orientation > 0.3 and leans(doc)[3] == 0


def test_the_check_reads_texts_as_a_pipeline_does(trained):
    texts = [GOOD, "Not GREAT,  says Ann: 2 of 10 :(", "See http://a.example #sohappy\nLovely", ""]
    orientations = [doc._.orientation for doc in pipeline(trained.lexicon).pipe(texts)]
    assert read_docs(trained.lexicon, tokenize(texts))[0].tolist() == orientations


def test_who_is_spoken_of_changes_nothing(own):
    assert leans(own("my sister took it")) == leans(own("my brother took it"))


def test_the_bundled_lexicon_has_none(blank, lexicon):
    assert not lexicon.has_leans and not any(leans(blank(BAD)))


@given(st.floats(-1, 1), st.floats(-1e4, 1e4))
def test_an_orientation_stays_in_range(mean, lean):
    assert abs(leaned(mean, lean)) <= 1 + 1e-6 and leaned(mean, 0) == mean


def test_copies_leave_no_private_words(trained, own):
    assert "xylqua" not in trained.lexicon.words
    assert not any(leans(own("xylqua on ninth landing")))
    assert trained.lexicon.meta["corpus"]["reviews"] == 241


@pytest.mark.parametrize(("users", "is_kept"), [(4, False), (5, True)])
def test_a_term_needs_five_different_reviews(users, is_kept):
    rare = [(f"Lot {n} has a ninth landing.", 1) for n in range(users)]
    lexicon = run([*reviews(100), *rare]).lexicon
    assert any(leans(pipeline(lexicon)("ninth landing"))) == is_kept


def test_short_reviews_in_ordinary_words_are_no_copies(monkeypatch):
    monkeypatch.setattr(copies, "RECENT_KEYS", 3)
    texts = ["Great!", "Doesn't work", "👍", "Call xylqua", PRIVATE, BAD + GOOD] * 3
    found = copies.Copies().removed_from(reviews_from_pairs(zip(texts, range(18), strict=True)))
    assert [review.text for review in found] == texts[:6] + texts[:3] * 2


def test_training_again_adds_to_earlier_pairs(trained):
    later = [(f"Lot {n} has a {['left', 'front'][n % 2]} flap.", 1 + n % 2 * 4) for n in range(80)]
    nlp = pipeline(run(later, trained.lexicon).lexicon)
    assert nlp(GOOD)._.orientation > 0 > nlp(BAD)._.orientation
    assert nlp("a front flap")._.orientation > 0 > nlp("a left flap")._.orientation


def test_ratings_by_chance_change_nothing(lexicon):
    chance = random.Random(0)
    result = run((text, chance.choice([1, 5])) for text, _ in reviews(200, feelings=True))
    assert has_the_values_of(result.lexicon, lexicon) and "values are kept" in result.report[0]
    assert result.lexicon.meta["corpus"]["reviews"] == 200


def test_senses_that_do_harm_are_left_out(monkeypatch, lexicon):
    fit = adaptation.AnchoredBHEM.fit

    def reversed_fit(*arguments):
        fitted = fit(*arguments)
        fitted.arrays["orientations"] *= -1
        return fitted

    monkeypatch.setattr(adaptation.AnchoredBHEM, "fit", reversed_fit)
    monkeypatch.setattr(adaptation.HeldOutTerms, "trust", 0.01)
    result = run(reviews(100, feelings=True))
    assert np.array_equal(result.lexicon.arrays["orientations"], lexicon.arrays["orientations"])
    assert result.lexicon.has_leans and "Moving senses did not help" in " ".join(result.report)


@pytest.mark.parametrize("config", ["default", "bhem"])
def test_a_scale_on_which_1_is_best(config):
    pairs = [(f"{text} Good or bad?", rating) for text, rating in reviews(100, feelings=True)]
    grades = [(text, 6 - rating) for text, rating in pairs]
    with pytest.raises(CorpusError, match="1 seems to be the best.* add --lowest-is-best"):
        spacy_psss.train(grades, config=config)
    with pytest.raises(CorpusError, match="5 seems to be the best.*Leave out --lowest-is-best"):
        spacy_psss.train(pairs, config=config, lowest_is_best=True)
    turned = spacy_psss.train(grades, config=config, lowest_is_best=True)
    assert has_the_values_of(turned, spacy_psss.train(pairs, config=config))


def test_tone_is_calibrated_to_the_ratings_and_plain_sentences_stay_neutral():
    chance, usual, true = np.random.default_rng(0), ToneScale(2, 6, -2), ToneScale(5, 4, -2, 0.3, 2)
    sizes = chance.uniform(0, 0.7, 3000)
    read = np.stack([sizes * chance.uniform(-1, 1, 3000), sizes, chance.integers(5, 200, 3000)])
    shares = np.exp(tone_odds(true, read))
    sides = chance.multinomial(1, shares).argmax(axis=1) - 1
    fitted = fit_tone_scale(usual, read, sides, np.ones(3000))
    errors = [abs(np.exp(tone_odds(scale, read)) - shares).mean() for scale in (fitted, usual)]
    assert errors[0] < 0.02 < 0.1 < errors[1]
    assert fitted.tones(0, 0, 6)["neutral"] > 0.75


def test_a_saved_table_holds_no_text(trained, tmp_path):
    trained.counts.to_disk(tmp_path / "counts.npz")
    arrays = read_archive("count table", tmp_path / "counts.npz").arrays
    assert not any(b"landing" in array.tobytes() for array in arrays.values())
