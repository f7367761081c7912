import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import shop
import spacy

import spacy_psss
from spacy_psss.cli import main
from spacy_psss.errors import CorpusError, PsssError
from spacy_psss.training.held_out import auc


@pytest.fixture(scope="module")
def adapted():
    return spacy_psss.train(shop.reviews(600))


@pytest.fixture
def psss(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["train", *map(str, arguments)])
        return stop.value.code, *capsys.readouterr()

    return run


def test_a_small_corpus_shifts_what_it_has_evidence_for(adapted, lexicon):
    assert adapted.orientation("huge") < lexicon.orientation("huge") - 0.15
    assert abs(adapted.orientation("pockets") - lexicon.orientation("pockets")) < 0.05
    assert adapted.emotions("terrified") == lexicon.emotions("terrified")
    assert adapted.meta["corpus"]["reviews"] == 600


def test_jargon_is_learned_and_names_are_not(adapted, tmp_path):
    assert adapted.orientation("blerg") < -0.25 and adapted.orientation("zorpy") > 0.3
    assert adapted.orientation("quenby") is None
    assert adapted.evidence("blerg")["ratings"][5] == 0
    adapted.to_disk(tmp_path)
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", config={"lexicon": str(tmp_path)})
    zorpy = nlp("It is not zorpy.")[3]
    assert (zorpy._.sense, zorpy._.emotion) == ("", "joy") and zorpy._.orientation < 0


@pytest.mark.parametrize("rescale", [lambda r: r * 20, lambda r: r / 2, lambda r: f"{r}/5"])
def test_the_scale_does_not_matter(adapted, rescale):
    other = spacy_psss.train((text, rescale(rating)) for text, rating in shop.reviews(600))
    assert np.abs(other.arrays["orientations"] - adapted.arrays["orientations"]).max() <= 1


def test_two_classes():
    pairs = ((text, int(rating > 3)) for text, rating in shop.reviews(600))
    assert spacy_psss.train(pairs).orientation("zorpy") > 0.3


def test_nothing_is_counted_twice(adapted):
    again = spacy_psss.train(shop.reviews(600), base=adapted)
    assert again.to_bytes() == adapted.to_bytes()


@pytest.mark.parametrize(
    "pairs", [[], [("good", 5), ("fine", 5)], [("A xylqua", 1), ("A xylqua", 5)]]
)
def test_too_little_to_learn_from(pairs):
    with pytest.raises(CorpusError, match="two ratings|no reviews"):
        spacy_psss.train(pairs)


def test_reviews_with_no_word_to_learn_change_nothing(lexicon):
    trained = spacy_psss.train([("the", 1), ("of it", 5)])
    assert (trained.arrays["orientations"] == lexicon.arrays["orientations"]).all()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("anchored_bhem", "nothing", "cannot be used"),
        ("iterations", "iteration", "cannot be used"),
        ("topic_factor = ", "topic_factor = -", "above 0"),
        ("[model]", "[model", "Cannot read"),
    ],
)
def test_a_bad_config(tmp_path, old, new, message):
    default = (Path(__file__).parents[1] / "configs" / "default.cfg").read_text()
    (tmp_path / "mine.cfg").write_text(default.replace(old, new))
    with pytest.raises(PsssError, match=message):
        spacy_psss.train(shop.reviews(10), config=tmp_path / "mine.cfg")


def test_the_command_reports_and_matches_python(psss, tmp_path, adapted):
    reviews = shop.write_csv(tmp_path / "my reviews.csv", shop.reviews(600))
    code, out, err = psss(reviews, "--output", tmp_path / "lexicon")
    assert code == 0 and "Review" in err and "Stars" in err
    assert "Held-out AUC" in out and "zorpy" in out and "blerg" in out
    assert spacy_psss.load(tmp_path / "lexicon").to_bytes() == adapted.to_bytes()


def test_a_spreadsheets_export_gives_the_same_lexicon(psss, tmp_path, adapted):
    path = tmp_path / "export.csv"
    shop.write_csv(path, shop.reviews(600), delimiter=";", encoding="utf-8-sig")
    assert psss(path, "--output", tmp_path / "lexicon")[0] == 0
    assert spacy_psss.load(tmp_path / "lexicon").to_bytes() == adapted.to_bytes()


def test_saved_counts_merge_into_the_same_lexicon(psss, tmp_path, adapted):
    pairs = list(shop.reviews(600))
    for name, part in (("a", pairs[:250]), ("b", pairs[250:])):
        reviews = shop.write_csv(tmp_path / f"{name}.csv", part)
        psss(reviews, "--output", tmp_path / name, "--save-counts", tmp_path / f"{name}.npz")
    assert psss(tmp_path / "a.npz", tmp_path / "b.npz", "--output", tmp_path / "both")[0] == 0
    assert spacy_psss.load(tmp_path / "both").to_bytes() == adapted.to_bytes()


def test_counts_on_another_scale_are_refused(psss, tmp_path):
    reviews = shop.write_csv(tmp_path / "five.csv", shop.reviews(50))
    imdb = Path(__file__).parents[1] / "assets" / "imdb-counts.npz"
    code, _, err = psss(reviews, imdb, "--output", tmp_path / "lexicon")
    assert code == 1 and "scales differ" in err


def test_the_command_catches_and_turns_a_scale_on_which_1_is_best(psss, tmp_path, adapted):
    grades = ((text, 6 - rating) for text, rating in shop.reviews(600))
    arguments = shop.write_csv(tmp_path / "grades.csv", grades), "--output", tmp_path / "lexicon"
    code, _, err = psss(*arguments)
    assert code == 1 and "--lowest-is-best" in err and not (tmp_path / "lexicon").exists()
    assert psss(*arguments, "--lowest-is-best")[0] == 0
    turned = spacy_psss.load(tmp_path / "lexicon")
    assert all(np.array_equal(turned.arrays[name], own) for name, own in adapted.arrays.items())


def test_output_spares_a_folder_that_is_no_lexicon(psss, tmp_path):
    reviews = shop.write_csv(tmp_path / "reviews.csv", shop.reviews(50))
    code, _, err = psss(reviews, "--output", tmp_path)
    assert code == 1 and "other files" in err
    assert list(tmp_path.iterdir()) == [reviews]


def test_a_failed_run_leaves_the_earlier_lexicon(psss, tmp_path, adapted):
    adapted.to_disk(tmp_path / "lexicon")
    reviews = shop.write_csv(tmp_path / "reviews.csv", [("All is good", 5)] * 20)
    assert psss(reviews, "--output", tmp_path / "lexicon")[0] == 1
    assert spacy_psss.load(tmp_path / "lexicon").to_bytes() == adapted.to_bytes()


def test_a_run_killed_while_writing_leaves_the_earlier_lexicon(tmp_path, adapted):
    adapted.to_disk(tmp_path)
    code = (
        "import os, sys, spacy_psss; os.fsync = lambda _: os._exit(9);"
        "spacy_psss.load().to_disk(sys.argv[1])"
    )
    assert subprocess.run([sys.executable, "-c", code, os.fspath(tmp_path)]).returncode == 9
    assert spacy_psss.load(tmp_path).to_bytes() == adapted.to_bytes()


def test_auc():
    assert auc([False, False, True, True], [0.1, 0.4, 0.4, 0.8]) == 0.875
    assert auc([False, True, True], [0.4, 0.1, 0.8], copies=np.array([2, 1, 3])) == 0.75
