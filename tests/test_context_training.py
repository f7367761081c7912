"""The network trains in torch and runs in numpy: the two must be one model."""

from random import Random

import numpy as np
import pytest
from conftest import skip_or_fail

from spacy_psss.annotate.annotator import Annotator
from spacy_psss.annotate.context_inputs import InputReader
from spacy_psss.annotate.context_model import ContextModel, ContextReader


@pytest.fixture(scope="module")
def examples():
    try:
        from scripts.build.context.written import written_examples

        __import__("torch")
    except ModuleNotFoundError as error:
        skip_or_fail(f"{error.name} is not installed")
    found = list(written_examples(4, Random(0)))
    Random(0).shuffle(found)
    return found


def test_a_trained_network_reads_the_same_in_numpy(examples, lexicon, tmp_path):
    import torch

    from scripts.build.context import distilling, lessons, student, vocabulary

    words = vocabulary.choose_words(examples)
    course = list(lessons.lessons(examples, InputReader(*words)))
    torch.manual_seed(0)
    network = student.Student(np.zeros((words.rows.max() + 1, student.WIDTH), dtype=np.float32))
    distilling.fit(network, course, tmp_path / "checkpoint", epochs=12)
    with torch.no_grad():
        expected = network.eval()(course[0].inputs)

    arrays = network.to_arrays() | words.to_arrays()
    restored = student.Student.from_arrays(arrays).to_arrays()
    assert all(np.array_equal(restored[name], arrays[name]) for name in restored)
    model = ContextModel({"tone_scale": distilling.calibrate(network, course)}, arrays)
    first = examples[: len(course[0].labels.tones)]
    batch = Annotator(lexicon)([example.doc() for example in first])
    readings = ContextReader(lexicon, model)(batch)
    found = readings["orientation"][course[0].inputs.positions] / 1000
    assert np.corrcoef(found, expected.orientations)[0, 1] > 0.98
    says = readings["orientation"] * readings["weight"]
    signs = [np.sign(says[start:end].sum()) for start, end in batch.tokens.bounds]
    right = [s * x.orientation > 0 for s, x in zip(signs, first, strict=True) if x.orientation]
    assert np.mean(right) > 0.9


def test_test_cases_and_near_copies_are_held_back(examples):
    from scripts.build.context.examples import Example
    from scripts.build.context.held_back import without_cases

    texts = ["The pain is gone.", "the pain is gone now", "My knee is fine again."]
    kept = without_cases(Example.of(text, "reviews") for text in texts)
    assert [example.text for example in kept] == texts[2:]


def test_held_out_sentences_are_not_learned(examples):
    from scripts.build.context.written import written_sentences

    learned, held_out = ({x.text for x in written_sentences(held_out=y)} for y in (False, True))
    assert len(learned) > 6 * len(held_out) > 0 and len(learned & held_out) < 5


def test_a_rewording_splices_at_a_shared_word_or_takes_a_neighbour(examples):
    from scripts.build.context.reworded import reworded

    sentences = ["we left but it rained", "they stayed but nobody came"]
    made = reworded([x.split() for x in sentences], {"rained": ["snowed"]}, Random(0))
    found = {" ".join(next(made)) for _ in range(200)}
    endings = ("it rained", "it snowed", "nobody came")
    possible = {f"{start} but {end}" for start in ("we left", "they stayed") for end in endings}
    assert found == possible - set(sentences)


def test_made_up_text_shares_no_phrase_with_a_case(examples):
    from scripts.build.context.examples import Example
    from scripts.build.context.held_back import without_their_phrases

    texts = ["Every perfect square has an odd number of divisors.", "A perfect fifth is wide."]
    kept = without_their_phrases(Example.of(text, "written") for text in texts)
    assert [example.text for example in kept] == texts[1:]
