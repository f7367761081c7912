"""The same reviews, however they were saved, read the same or fail with the cause."""

import csv
import gzip
import io
import json
import tarfile
import tracemalloc

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_psss.errors import CorpusError
from spacy_psss.reading import read_reviews
from spacy_psss.reading.cleaning import MAX_REVIEW_LENGTH, clean_text
from spacy_psss.registry import readers

PAIRS = [
    ("Lovely café, and the staff were kind.", 5.0),
    ('They said "never again"; I agree.', 1.0),
    ("It broke after two days.\nVery sad about it", 1.5),
    ("Superb fit – I’d buy it again", 4.5),
]
FRAME = pd.DataFrame(PAIRS, columns=["Review", "Stars"]).assign(name=["Ann", "Bo", "Cy", "Di"])
CSV = FRAME.to_csv(index=False, lineterminator="\n")
RECORDS = FRAME.to_dict("records")


def pairs_in(*paths, **options):
    return [(review.text, review.rating) for review in read_reviews(paths, **options)]


def saved(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def binary(writer):
    buffer = io.BytesIO()
    writer(buffer)
    return buffer.getvalue()


FORMS = {
    "plain.csv": CSV,
    "index.csv": FRAME.to_csv(),
    "semicolons.csv": FRAME.to_csv(index=False, sep=";", decimal=","),
    "excel-hint.csv": "sep=;\n" + FRAME.to_csv(index=False, sep=";"),
    "bom.CSV": "\ufeff" + CSV,
    "crlf.csv": CSV.replace("\n", "\r\n"),
    "title.csv": "Reviews,,\nExported,2024\n\n" + CSV,
    "empty-rows.csv": CSV.replace("Ann\n", "Ann\n\n,,\n") + ",,\n",
    "totals.csv": CSV + "Total,12,\n",
    "upper.csv": CSV.replace("Review,Stars", " REVIEW , STARS "),
    "joined.csv": CSV.replace("Ann\n", "Ann\nReview,Stars,name\n"),
    "no-header.csv": FRAME.to_csv(index=False, header=False),
    "numbered-header.csv": pd.DataFrame(PAIRS).to_csv(index=False),
    "other-names.csv": "Shop export\n" + CSV.replace("Review,Stars", "Avis,Note"),
    "tabs.tsv": FRAME.to_csv(index=False, sep="\t"),
    "tabs.txt": FRAME.to_csv(index=False, sep="\t"),
    "lines.jsonl": FRAME.to_json(orient="records", lines=True),
    "lines.json": FRAME.to_json(orient="records", lines=True),
    "array.jsonl": json.dumps(RECORDS, indent=2),
    **{
        f"{orient}.json": FRAME.to_json(orient=orient)
        for orient in ("records", "columns", "split", "values", "table")
    },
    "by-id.json": json.dumps({f"r{i}": record for i, record in enumerate(RECORDS)}),
    "lists.json": json.dumps(FRAME.to_dict("list")),
    "wrapped.json": json.dumps({"page": 1, "data": {"reviews": RECORDS}}, indent=1),
    "nested.json": json.dumps([{"review": {"body": t, "rating": r}} for t, r in PAIRS]),
    "table.parquet": binary(FRAME.astype({"Stars": "float32"}).to_parquet),
    "book.xlsx": binary(lambda buffer: FRAME.to_excel(buffer, startrow=2, startcol=1)),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_reviews(tmp_path, name):
    path = saved(tmp_path, name, FORMS[name])
    packed = saved(tmp_path, name + ".gz", gzip.compress(path.read_bytes()))
    assert pairs_in(path) == pairs_in(packed) == PAIRS


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", CSV.encode("cp1252"), "Save it as UTF-8"),
        ("a.csv", CSV.encode("utf-16"), "Save it as UTF-8"),
        ("a.csv", "text,rating\ngood,5\n".encode("utf-16-le"), "Save it as UTF-8"),
        ("a.json", json.dumps(RECORDS).encode("utf-16"), "Save it as UTF-8"),
        ("a.csv", "", "no reviews"),
        ("a.csv", "text,rating\n", "no reviews"),
        ("a.csv", 'text,rating\ngood one,5\n"bad one,1\nfine,3\n', "line 3 .* unclosed quote"),
        ("a.csv.gz", gzip.compress(CSV.encode())[:-20], "cut short"),
        ("a.csv.gz", CSV, "not gzip"),
        ("a.json", json.dumps(RECORDS)[:-30], "item 4 is not valid JSON"),
        ("a.json", json.dumps(RECORDS) + "[]", "more follows"),
        ("a.json", "[" * 100_000, "not valid JSON"),
        ("a.json", json.dumps({"a": RECORDS, "b": RECORDS}), r"several lists \(a, b\)"),
        ("a.parquet", CSV, "not Parquet"),
        ("a.xlsx", CSV, "not an xlsx workbook"),
        ("a.xls", CSV, "save it as .csv"),
        ("a.tar.gz", CSV, "not a tar archive"),
        ("a.txt", "Good film\nBad film\n", "no column looks like a rating"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, name, content, cause):
    with pytest.raises(CorpusError, match=f"{name}: .*{cause}"):
        pairs_in(saved(tmp_path, name, content))


def test_missing_and_repeated_files(tmp_path):
    with pytest.raises(CorpusError, match="gone.csv: No such file"):
        read_reviews([tmp_path / "gone.csv"])
    with pytest.raises(CorpusError, match="named twice"):
        read_reviews([saved(tmp_path, "a.csv", CSV)] * 2)


def test_rows_are_numbered_as_a_spreadsheet_shows_them(tmp_path):
    reviews = read_reviews([saved(tmp_path, "a.csv", "Title\n\n" + CSV)])
    assert [review.row for review in reviews] == [4, 5, 6, 7]


def test_quotes_in_an_unquoted_tsv_swallow_no_rows(tmp_path):
    texts = ['"Great value, they said', "A poor thing", 'The screen is 15"']
    content = "text\trating\n" + "".join(f"{text}\t{i + 2}\n" for i, text in enumerate(texts))
    assert [text for text, _ in pairs_in(saved(tmp_path, "a.tsv", content))] == texts


@pytest.mark.parametrize("name, header", [("a.txt", ""), ("a.csv", "text\n")])
def test_texts_alone_keep_their_commas(tmp_path, name, header):
    path = saved(tmp_path, name, header + "Good, very good\n\nBad, very bad\nFine, I think\n")
    assert pairs_in(path, need_ratings=False) == [
        (text, None) for text in ("Good, very good", "Bad, very bad", "Fine, I think")
    ]


def test_texts_beside_a_pandas_index(tmp_path):
    path = saved(tmp_path, "a.csv", FRAME[["Review"]].to_csv())
    assert pairs_in(path, need_ratings=False) == [(text, None) for text, _ in PAIRS]


def test_the_sheet_with_reviews_is_found_unless_there_are_two(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on this export"])
    for title in ("May", "June"):
        sheet = book.create_sheet(title)
        for row in [("text", "rating"), *PAIRS]:
            sheet.append(row)
        book.save(tmp_path / f"{title}.xlsx")
    assert pairs_in(tmp_path / "May.xlsx") == PAIRS
    with pytest.raises(CorpusError, match="'May', 'June'"):
        pairs_in(tmp_path / "June.xlsx")


def test_aclimdb_reads_the_same_as_folder_and_archive(tmp_path):
    files = {
        "README": "About",
        "train/labeledBow.feat": "9 0:9",
        "train/neg/1_2.txt": "Dull.<br /><br />Slow.",
        "train/pos/0_10.txt": "Superb.",
        "train/pos/._0_10.txt": "macOS metadata",
        "train/unsup/5_0.txt": "Unrated.",
        "train/urls_pos.txt": "addresses",
    }
    for name, text in files.items():
        (tmp_path / "aclImdb" / name).parent.mkdir(parents=True, exist_ok=True)
        saved(tmp_path / "aclImdb", name, text)
    with tarfile.open(tmp_path / "imdb.tar.gz", "w:gz") as archive:
        archive.add(tmp_path / "aclImdb", "aclImdb")
    expected = [("Dull.\nSlow.", 2), ("Superb.", 10)]
    assert pairs_in(tmp_path / "aclImdb") == pairs_in(tmp_path / "imdb.tar.gz") == expected
    with pytest.raises(CorpusError, match="cut short"):
        pairs_in(saved(tmp_path, "cut.tgz", (tmp_path / "imdb.tar.gz").read_bytes()[:-12]))
    with pytest.raises(CorpusError, match="name the files themselves"):
        pairs_in(tmp_path / "aclImdb/train/unsup")


@pytest.mark.parametrize("suffix", ["csv", "json", "jsonl"])
def test_one_review_may_reach_the_limit_and_no_more(tmp_path, suffix):
    def read(length):
        frame = pd.DataFrame({"text": ["so good", "a" * length], "rating": [5, 2]})
        path = tmp_path / f"a.{suffix}"
        if suffix == "csv":
            frame.to_csv(path)
        else:
            frame.to_json(path, orient="records", lines=suffix == "jsonl")
        return pairs_in(path)

    assert len(read(MAX_REVIEW_LENGTH)[1][0]) == MAX_REVIEW_LENGTH
    with pytest.raises(CorpusError, match="longer than 1,000,000 characters"):
        read(MAX_REVIEW_LENGTH + 1)


def test_a_json_array_streams(tmp_path):
    records = [{"text": "good " * 200, "rating": 2 + i % 2} for i in range(5000)]
    path = saved(tmp_path, "a.json", json.dumps(records, indent=1))
    reviews = read_reviews([path])
    tracemalloc.start()
    count = sum(1 for _ in reviews)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 5000
    assert peak < path.stat().st_size / 4


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    texts=st.lists(st.text("ab ,;|\"'\n", max_size=20), min_size=2, max_size=6),
    separator=st.sampled_from(",;\t|"),
)
def test_whatever_a_csv_writer_saves_reads_back(tmp_path_factory, texts, separator):
    rows = [(f"{text} word", 2 + i % 2) for i, text in enumerate(texts)]
    path = tmp_path_factory.mktemp("csv") / "a.csv"
    with path.open("w", newline="") as stream:
        csv.writer(stream, delimiter=separator).writerows([("text", "rating"), *rows])
    assert pairs_in(path) == [(clean_text(text), rating) for text, rating in rows]


def test_the_reader_is_registered():
    assert readers.get("psss.reviews.v1") is read_reviews


def test_the_clothing_file_as_it_is(public_data):
    reviews = read_reviews(list((public_data / "clothing").glob("*.csv")))
    assert sum(1 for _ in reviews) == 22_641
    assert "text in 'Review Text', rating in 'Rating'" in reviews.columns[0]
    assert "845 rows with no text" in reviews.skipped[0]
