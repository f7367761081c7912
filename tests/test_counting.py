import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
import shop
from conftest import skip_or_fail
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_psss.errors import PsssError
from spacy_psss.reading import reviews_from_pairs
from spacy_psss.training import corpus as corpus_module
from spacy_psss.training.corpus import Corpus
from spacy_psss.training.counting import count_corpus, count_shard
from spacy_psss.training.counts import REVIEWS, USES, CountTable, merge_stream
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
    table = count_shard(PAIRS)
    table.to_disk(tmp_path / "counts.npz")
    assert contents(CountTable.from_disk(tmp_path / "counts.npz")) == contents(table)


@pytest.mark.parametrize("processes", [1, 2])
def test_processes_give_the_same_counts(processes):
    assert contents(count_corpus(corpus(processes=processes))) == contents(count_shard(PAIRS))


def die(shard):
    os._exit(1)


def test_a_dead_process_is_an_error_and_no_wrong_count():
    with pytest.raises(PsssError, match="process died"):
        list(corpus(processes=2).map_shards(die, "Counting"))


def test_a_dask_cluster_gives_the_same_counts_even_when_a_worker_dies(tmp_path):
    try:
        from distributed import LocalCluster
    except ImportError:
        skip_or_fail("the [dask] extra is not installed")

    def count_or_die_once(marker, shard):
        if any("order 150." in text for text, _ in shard) and not marker.exists():
            marker.touch()
            os._exit(1)
        return count_shard(shard)

    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        expected = contents(count_shard(PAIRS))
        assert contents(count_corpus(corpus(scheduler=cluster.scheduler_address))) == expected
        work = partial(count_or_die_once, tmp_path / "died")
        tables = corpus(scheduler=cluster.scheduler_address).map_shards(work, "Counting")
        assert contents(merge_stream(tables)) == expected
        assert (tmp_path / "died").exists()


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
