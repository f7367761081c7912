"""The commands, run in this process; and in a new one where pipes and signals matter."""

import csv
import io
import json
import os
import pickle
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import DocBin

import spacy_psss
from spacy_psss.cli import main, pipelines
from spacy_psss.cli.pipelines import load_pipeline
from spacy_psss.lexicon.lexicon import Lexicon
from spacy_psss.reading import Review

REVIEWS = """\
id,review,stars
1,The room was not clean.,2
2,,3
3,"A superb view.<br>Was the hotel good? It was dreadful.",4
"""
PSSS = [sys.executable, "-m", "spacy_psss"]


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def psss(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("reviews.csv").write_text(REVIEWS)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            main(arguments)
        return Result(stop.value.code, *capsys.readouterr())

    return run


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("command", ["annotate", "answer", "word", "report", "train"])
def test_help_has_an_example(psss, command):
    code, out, _ = psss(command, "--help")
    assert code == 0
    assert re.search(rf"Examples?:\s+psss {command} ", out)


def test_help_does_not_import_spacy():
    code = "import sys, spacy_psss.cli; sys.exit('spacy' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["annotate", " "], "text is empty"),
        (["annotate", "reviews.csv"], "put --input before it"),
        (["annotate", "good", "--input", "reviews.csv"], "not both"),
        (["annotate", "good", "--by", "word"], "--by"),
        (["annotate", "good", "--output", "a.xlsx"], "must end in .csv"),
        (["annotate", "good", "--output", "reviews.csv/a.csv"], "Cannot write"),
        (["annotate", "good", "--pipeline", "no_such_pipeline"], "neither a folder nor installed"),
        (["annotate", "good", "--pipeline", "."], "cannot be loaded"),
        (["annotate", "good", "--lexicon", "nowhere"], "lexicon is missing"),
        (["annotate", "--input", "gone\x1b[2J.csv"], "No such file"),
        (["annotate", "--input", "reviews.csv", "--text-column", "x"], "'id', 'review', 'stars'"),
        (["annotate", "--input", "reviews.csv", "--output", "./reviews.csv"], "also the input"),
        (["report", "reviews.csv", "--output", "reviews.csv"], "also the input"),
        (["annotate", "good", "--keep", "id"], "only for an --input file"),
        (["annotate", "--input", "reviews.csv", "--keep", "x"], "no column is named 'x'"),
        (["annotate", "good", "--overrides", "gone.json"], "gone.json"),
        (["annotate", "good", "--processes", "0"], "--processes"),
        (["report", "reviews.csv", "--group-by", "x"], "no column is named 'x'"),
        (["report", "reviews.csv", "--date-column", "id"], "are not dates"),
        (["report", "reviews.csv", "--day-first"], "needs --date-column"),
        (["report", "reviews.csv", "--output", "."], "is a folder"),
        (["answer", "Good?", ""], "reply is empty"),
        (["answer", "Good?"], "Missing argument"),
        (["word", "qzxv"], "no values for 'qzxv'"),
        (["word", "good", "qzxv"], "no values for 'qzxv'"),
        (["word", "good", "--pos", "thing"], "pos must be"),
        (["frobnicate"], "No such command"),
    ],
)
def test_bad_input_gives_one_line_and_changes_nothing(psss, arguments, cause):
    code, out, err = psss(*arguments)
    *notes, error = err.splitlines()
    assert code in (1, 2)
    assert error.startswith("Error: ") and cause in error
    assert all(line.startswith(("Pipeline: ", "reviews.csv: text in")) for line in notes)
    assert not out and "\x1b" not in err
    assert [path.name for path in Path().iterdir()] == ["reviews.csv"]
    assert Path("reviews.csv").read_text() == REVIEWS


def test_a_text_gives_a_table_and_names_the_pipeline(psss):
    code, out, err = psss("annotate", "The room was not clean.")
    assert code == 0
    assert re.search(r"clean +clean\.a\.\d\d +-0\.\d\d +yes", out)
    assert err == "Pipeline: blank English. Lexicon: bundled.\n"


def test_tokens_have_the_library_values_and_the_input_rows(psss, blank):
    _, out, err = psss("annotate", "--input", "reviews.csv", "--format", "jsonl")
    rows = {row["text"]: row for row in json_lines(out)}
    record = spacy_psss.to_records(blank("The room was not clean."))[-1]
    assert {"doc": 0} | rows["clean"] == record | {"row": 2}
    assert rows["superb"]["row"] == 4 and "br" not in rows
    assert "text in 'review'" in err and "1 row with no text (first: row 3)" in err


def test_documents_from_several_files_name_their_source(psss):
    Path("more.csv").write_text("text,stars\nLovely.,5\n")
    inputs = ["--input", "reviews.csv", "--input", "more.csv", "--rating-column", "stars"]
    assert psss("annotate", *inputs, "--by", "doc", "--output", "new/out.jsonl").code == 0
    rows = json_lines(Path("new/out.jsonl").read_text())
    assert [(row["source"], row["row"], row["rating"], row["answer"]) for row in rows] == [
        ("reviews.csv", 2, 2, None),
        ("reviews.csv", 4, 4, "no"),
        ("more.csv", 2, 5, None),
    ]


def test_a_docbin_keeps_values_and_rows(psss):
    assert psss("annotate", "--input", "reviews.csv", "--output", "out.spacy").code == 0
    docs = list(DocBin().from_disk("out.spacy").get_docs(spacy.blank("en").vocab))
    assert [doc.user_data["row"] for doc in docs] == [2, 4]
    assert docs[0][4]._.negated and docs[1]._.iqap_answer == "no"


def test_formulas_stay_text_in_csv_and_numbers_stay_numbers(psss):
    texts = ["=1+1 awful", "+1 awful", "-awful", "@SUM(A1) awful", "\t=2 awful"]
    psss("annotate", "--by", "doc", "--output", "out.csv", stdin="\n".join(texts).encode())
    rows = list(csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines()))
    assert [row["text"] for row in rows] == ["'" + text.strip() for text in texts]
    assert all(abs(float(row["orientation"])) <= 1 for row in rows)
    assert rows[0]["orientation"].startswith("-")


@pytest.mark.parametrize("output_format", ["table", "csv", "jsonl"])
def test_control_characters_do_not_reach_the_terminal(psss, output_format):
    text = "good \x1b]0;title\x07 \x9b2J \u202e bad &#27;[2J \x08"
    _, out, _ = psss("annotate", text, "--by", "doc", "--format", output_format)
    assert "good" in out
    assert out.replace("\n", "").isprintable()


def test_a_failed_run_leaves_the_earlier_output(psss):
    Path("out.csv").write_text("earlier")
    code, _, err = psss("annotate", "--output", "out.csv", stdin=b"good\n" * 3000 + b"caf\xe9\n")
    assert code == 1 and "not UTF-8" in err
    assert Path("out.csv").read_text() == "earlier"
    assert len(list(Path().iterdir())) == 2


def test_a_saved_pipeline_keeps_its_settings_and_takes_another_lexicon(psss, lexicon):
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", "mine", config={"prefix": "my_", "overrides": {"awful": None}})
    nlp.to_disk("pipeline")
    names = [f"feeling{i}" for i in range(len(lexicon.emotion_names))]
    Lexicon(lexicon.meta | {"emotion_names": names}, lexicon.arrays).to_disk("other")
    options = ["--pipeline", "pipeline", "--lexicon", "other", "--format", "jsonl"]
    _, out, err = psss("annotate", "awful, superb", *options)
    awful, superb = json_lines(out)
    assert awful["orientation"] == 0 and superb["emotion"] in names
    assert "Pipeline: pipeline. Lexicon: other." in err


def test_answer(psss):
    _, out, _ = psss("answer", "Was the hotel good?", "It was dreadful.")
    assert re.fullmatch(r"no \(.*confidence \d\.\d\d\)\n.+\n", out)
    assert json.loads(psss("answer", "Good?", "Superb.", "--json").out)["answer"] == "yes"


def test_word_lists_each_sense(psss, lexicon):
    _, out, _ = psss("word", "cool")
    text = " ".join(out.split())
    for sense in lexicon.senses("cool"):
        assert f"{sense}: {lexicon.gloss(sense)[:12]}" in text
    assert all(label in out for label in ("orientation", "emotions", "evidence", "nearest"))
    assert "cool.v.01" not in psss("word", "cool", "--pos", "ADJ").out
    assert psss("word", "cool.a.06").out.startswith("cool.a.06: ")


def test_two_words_are_compared(psss, lexicon):
    _, out, _ = psss("word", "good", "superb")
    assert f"Similarity: {lexicon.similarity('good', 'superb'):+.2f}" in out
    assert re.search("Stronger: +superb", out)


def test_stdin_streams_and_a_closed_pipe_ends_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*PSSS, "annotate", "--by", "doc", "--format", "csv"]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    with subprocess.Popen(command, bufsize=0, env=environment, **pipes) as process:
        process.stdin.write("A lovely café\n".encode())
        process.stdout.readline()
        assert process.stdout.readline().startswith("1,A lovely café,".encode())
        process.stdout.close()
        process.stdin.write(b"Awful\n")
        process.stdin.close()
        assert process.wait() == 0
        assert not re.search(rb"Error|Exception|Traceback", process.stderr.read())


def test_settings_reach_a_saved_component(tmp_path):
    saved = spacy.blank("en")
    saved.add_pipe("psss_emotions", name="feelings", config={"prefix": "saved_"})
    saved.to_disk(tmp_path)
    loaded = load_pipeline(str(tmp_path), None, settings={"overrides": {"awful": None}})
    assert loaded.nlp.pipe_names == ["feelings"]
    assert loaded.nlp("awful")[0]._.saved_emotion == "" != saved("awful")[0]._.saved_emotion


@pytest.mark.parametrize("by", ["token", "sentence", "opinion", "doc"])
def test_rows_are_the_librarys_records_with_kept_columns_last(psss, blank, by):
    text = "The battery is awful. I love the screen."
    Path("a.csv").write_text(f"id,review,orientation\n-7,{text},=1+1\n")
    options = ["annotate", "-i", "a.csv", "--by", by, "--keep", "ID", "--keep", "orientation"]
    kept = {"ID": "-7", "input_orientation": "=1+1"}
    expected = [{"row": 2} | x | kept for x in spacy_psss.to_records(blank(text), by=by)]
    rows = json_lines(psss(*options, "--format", "jsonl").out)
    assert rows and [row | {"doc": 0} for row in rows] == expected
    header, *lines = psss(*options, "--format", "csv").out.splitlines()
    assert header.split(",") == list(rows[0]) and lines[0].endswith(",-7,'=1+1")
    assert len(psss(*options).out.splitlines()) == len(rows) + 1


@pytest.mark.parametrize("output", ["out.csv", "out.spacy", "out.html"])
def test_workers_give_the_same_output_in_the_same_order(psss, monkeypatch, output):
    monkeypatch.setattr(pipelines, "_BATCH_TEXTS", 3)
    Path("a.txt").write_text(
        "".join(f"Room {n} was {'awful' if n % 3 else 'lovely'}.\n" for n in range(40))
    )
    command = ["report"] if output.endswith("html") else ["annotate", "--by", "doc", "--input"]
    results = []
    for processes in "1", "2":
        assert psss(*command, "a.txt", "-o", output, "--processes", processes).code == 0
        results.append(Path(output).read_bytes())
    if output.endswith("spacy"):
        bins = (
            DocBin().from_bytes(content).get_docs(spacy.blank("en").vocab) for content in results
        )
        results = [[(doc.text, doc._.orientation) for doc in docs] for docs in bins]
    assert results[0] == results[1] and len(results[0]) >= 40


def test_a_worker_that_inherits_nothing_loads_the_same_pipeline(monkeypatch):
    loaded = load_pipeline(None, None, settings={"prefix": "w_"})
    monkeypatch.setattr(pipelines, "_in_this_process", [])
    reload, batch = pickle.loads(pickle.dumps(loaded.reload)), [Review("Awful.", None, 1, "")]
    assert (
        pipelines._run_in_worker(reload, lambda docs: next(docs)[0]._.w_tone, batch) == "negative"
    )


def test_an_overrides_file_adds_to_a_saved_pipelines_own(psss):
    nlp = spacy.blank("en")
    nlp.add_pipe("psss_emotions", config={"overrides": {"zorpy": "awful"}})
    nlp.to_disk("pipeline")
    Path("mine.json").write_text('{"blorpy": "superb", ":)": 0.8}')
    options = [
        "--overrides",
        "mine.json",
        "--pipeline",
        "pipeline",
        "--by",
        "doc",
        "--format",
        "jsonl",
    ]
    _, out, _ = psss("annotate", *options, stdin=b"It is zorpy.\nIt is blorpy.\n")
    assert [row["tone"] for row in json_lines(out)] == ["negative", "positive"]


def test_a_report_holds_only_the_columns_that_it_shows(psss):
    Path("a.csv").write_text(
        "text,email,size,when\nThe zip is awful.,ann@example.org,XL,01/02/2024\n"
    )
    options = ["report", "a.csv", "--group-by", "size", "--date-column", "when"]
    assert "--day-first or --month-first" in psss(*options).err
    assert psss(*options, "--day-first").err.endswith("on 1 text.\n")
    page = Path("report.html").read_text("utf-8")
    assert "XL" in page and "Feb 2024" in page
    assert "email" not in page and "example.org" not in page and "1 texts" not in page


@pytest.fixture(scope="module")
def quick():
    return pipelines.blank_english()


PIECES = ["cannot", "dont", "gonna", "Im", "US", "km", "aB", "e", "5", "'s", *"().,-/:$ é"]


@given(text=st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_the_commands_tokenize_as_blank_english_does(blank, quick, text):
    assert [(t.text, t.norm_) for t in quick(text)] == [
        (t.text, t.norm_) for t in blank.make_doc(text)
    ]
