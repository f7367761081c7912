import os
import signal
import subprocess
import sys
from multiprocessing import get_all_start_methods
from multiprocessing.connection import Connection
from pathlib import Path

import numpy as np
import pytest
import shop
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_psss.errors import PsssError
from spacy_psss.reading import reviews_from_pairs
from spacy_psss.training import corpus as corpus_module
from spacy_psss.training import counts, sample
from spacy_psss.training.corpus import Corpus
from spacy_psss.training.counting import count_corpus, count_shard
from spacy_psss.training.counts import REVIEWS, USES, CountTable
from spacy_psss.wordnet.glossary import load_glossary

PAIRS = [(text, float(rating)) for text, rating in shop.reviews(300)]


def contents(table):
    return {name: np.asarray(value).tolist() for name, value in vars(table).items()}


def corpus(**options):
    return Corpus(reviews_from_pairs(PAIRS), **options)


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(corpus_module, "SHARD_CHARACTERS", 1500)


def test_what_is_counted():
    table = count_shard([("Superb, superb food.", 5.0), ("The food was not gorgeous.", 1.0)])
    uses, reviews = (table.dense(layer) for layer in (USES, REVIEWS))
    gorgeous, food = (load_glossary().ids[name] for name in ("gorgeous.a.01", "food.n.01"))
    assert table.ratings.tolist() == [1, 5] and table.reviews.tolist() == [1, 1]
    assert uses.sum(axis=0).tolist() == [2, 3]
    assert (uses[gorgeous].tolist(), reviews[gorgeous].tolist()) == ([1, 0], [0, 0])
    assert reviews[food].sum() >= 1


@settings(max_examples=10)
@given(st.integers(1, 59), st.randoms(use_true_random=False))
def test_tables_add_up_in_any_order(cut, random):
    pairs = random.sample(PAIRS[:60], 60)
    whole = count_shard(PAIRS[:60])
    assert contents(count_shard(pairs[:cut]) + count_shard(pairs[cut:])) == contents(whole)
    assert not (whole - whole).values.any()


def test_a_saved_table_is_the_same(tmp_path):
    table = count_shard(PAIRS, sample.ALL_KEYS)
    table.to_disk(tmp_path / "counts.npz")
    assert contents(CountTable.from_disk(tmp_path / "counts.npz")) == contents(table)


@pytest.mark.parametrize("processes", [1, 2])
def test_processes_give_the_same_counts(processes):
    table = count_corpus(corpus(processes=processes), with_sample=True)
    assert contents(table) == contents(count_shard(PAIRS, sample.ALL_KEYS))
    assert len(table.sample) == len(PAIRS)


def test_samples_add_up_in_any_order_and_stay_bounded(monkeypatch):
    monkeypatch.setattr(sample, "MOST_TERMS", 4000)
    monkeypatch.setattr(counts, "MERGE_EVERY", 2)
    pairs = [*PAIRS, ("Great!", 5.0), ("great", 5.0), ("Great", 1.0)]
    whole = count_shard(pairs, sample.ALL_KEYS)
    assert 10 < len(whole.sample) < 50 and whole.reviews.sum() == len(pairs)
    for order in (pairs, pairs[::-1]):
        found = count_corpus(Corpus(reviews_from_pairs(order), processes=1), with_sample=True)
        assert contents(found) == contents(whole)


def test_a_table_given_twice_counts_once():
    table = count_shard(PAIRS)
    assert contents(count_corpus(Corpus(counts={"a": table, "b": table}))) == contents(table)


def die(shard):
    os.kill(os.getpid(), signal.SIGTERM)


def die_halfway_through_the_result(shard):
    def send_half(connection, content):
        os.write(connection.fileno(), content[: len(content) // 2])
        os._exit(1)

    Connection._send = send_half
    return shard


@pytest.mark.parametrize("work", [die, die_halfway_through_the_result])
def test_a_dead_process_is_an_error_and_no_wrong_count(work):
    previous = signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # as the commands do
    try:
        with pytest.raises(PsssError, match="process died"):
            list(corpus(processes=2).map_shards(work, "Counting"))
    finally:
        signal.signal(signal.SIGTERM, previous)


@pytest.mark.parametrize("method", sorted({*get_all_start_methods()} - {"fork"}))
def test_a_script_with_no_main_guard_gets_advice(tmp_path, method):
    (tmp_path / "script.py").write_text(
        f"import multiprocessing; multiprocessing.set_start_method({method!r}, force=True)\n"
        "from spacy_psss.batching import process_pool\n"
        "with process_pool(2) as pool: pool.submit(int).result()\n"
    )
    run = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True)
    assert run.stderr.count("Traceback") == 1 and "__main__" in run.stderr.splitlines()[-1]


def test_workers_end_when_the_run_is_killed():
    code = (
        "import os, shop; from spacy_psss.reading import reviews_from_pairs;"
        "from spacy_psss.training import corpus; corpus.SHARD_CHARACTERS = 1000;"
        "reviews = corpus.Corpus(reviews_from_pairs(shop.reviews(300)), processes=2);"
        "results = reviews.map_shards(len, 'Counting'); next(results); os._exit(9)"
    )
    # Reading the output to its end waits for every process that shares the pipe.
    command, folder = [sys.executable, "-c", code], Path(__file__).parent
    assert subprocess.run(command, cwd=folder, capture_output=True, timeout=60).returncode == 9
