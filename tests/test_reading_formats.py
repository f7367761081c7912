"""The same reviews, however they were saved, read the same or fail with the cause."""

import csv
import gzip
import io
import json
import tarfile
import tracemalloc
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_psss.errors import CorpusError
from spacy_psss.reading import files, json_files, read_reviews
from spacy_psss.reading.cleaning import MAX_REVIEW_LENGTH, clean_text
from spacy_psss.registry import readers

EXPORTS = Path(__file__).with_name("exports")  # made up, in the layouts of real ones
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


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


FORMS = {
    **{f"{name}.csv": CSV.encode(name) for name in ("cp1252", "utf-16", "utf-16-le", "utf-16-be")},
    "utf-16.json": json.dumps(RECORDS, ensure_ascii=False).encode("utf-16"),
    "not-a-number.json": json.dumps([record | {"age": float("nan")} for record in RECORDS]),
    "links.json": json.dumps({"links": [{"href": "a"}] * 9, "reviews": RECORDS}),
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
    members = {f"export/{name}": FORMS[name], f"__MACOSX/._{name}": "", "README.txt": "About"}
    assert pairs_in(path) == pairs_in(packed) == PAIRS
    assert pairs_in(saved(tmp_path, "a.zip", zipped(members))) == PAIRS


@pytest.mark.parametrize("path", sorted(EXPORTS.iterdir()), ids=lambda path: path.name)
@pytest.mark.parametrize("options", [{}, {"need_ratings": False}], ids=["rated", "texts"])
def test_exports_give_the_reviews_of_the_clean_file(path, options):
    found = pairs_in(path, **options)
    assert len(found) == 12 and found == pairs_in(EXPORTS / "clean.csv", **options)


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ("Superb\nAwful\nIt broke\n", ["Superb", "Awful", "It broke"]),
        ("Superb,positive\nIt broke,negative\n", ["Superb", "It broke"]),
        (
            "a1,Is it any good for you?,4\na2,It broke at once,1\n",
            ["Is it any good for you?", "It broke at once"],
        ),
        ("2024-01-05,Love it\n2024-01-06,It broke\n", ["Love it", "It broke"]),
        ("Description\nIt broke\n", ["It broke"]),
        (
            "text,rating\nNo stars given,unrated\nIt broke,1\nFine,3\nOK,3\n",
            ["No stars given", "It broke", "Fine", "OK"],
        ),
    ],
)
def test_the_first_review_is_no_header(tmp_path, content, texts):
    assert [t for t, _ in pairs_in(saved(tmp_path, "a.csv", content), need_ratings=False)] == texts


def test_a_named_column_reveals_the_header(tmp_path):
    path = saved(tmp_path, "a.csv", "Avis\nIt broke\n")
    assert pairs_in(path, text_columns=["avis"], need_ratings=False) == [("It broke", None)]


def test_windows_text_is_found_far_down(tmp_path):
    content = "text,rating\n" + "Good coat,5\n" * 20_000 + "Don’t,1\n"
    assert pairs_in(saved(tmp_path, "a.csv", content.encode("cp1252")))[-1] == ("Don’t", 1)


@pytest.mark.parametrize("name", ["a.json.gz", "a.zip", "a.xlsx"])
def test_what_unpacks_to_far_more_than_text_does_is_refused(tmp_path, monkeypatch, name):
    monkeypatch.setattr(files, "SMALL_BYTES", 100_000)
    content = b'["' + b"a" * 2_000_000
    packed = gzip.compress(content) if name.endswith("gz") else zipped({"a.json": content})
    with pytest.raises(CorpusError, match="more than 100 times its size"):
        pairs_in(saved(tmp_path, name, packed))


def test_a_workbook_with_a_chart_sheet_and_a_bad_colour(tmp_path):
    book = openpyxl.Workbook()
    for row in [("text", "rating"), *PAIRS]:
        book.active.append(row)
    book.active["A1"].font = openpyxl.styles.Font(color="00ABCDEF")
    book.create_chartsheet("Chart", 0).add_chart(openpyxl.chart.BarChart())
    archive = zipfile.ZipFile(io.BytesIO(binary(book.save)))
    parts = {n: archive.read(n).replace(b"00ABCDEF", b"red") for n in archive.namelist()}
    assert pairs_in(saved(tmp_path, "a.xlsx", zipped(parts))) == PAIRS


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "no reviews"),
        ("a.csv", "text,rating\n", "no reviews"),
        ("a.csv", 'text,rating\ngood one,5\n"bad one,1\nfine,3\n', "line 3 .* unclosed quote"),
        ("a.csv.gz", gzip.compress(CSV.encode())[:-20], "cut short"),
        ("a.csv.gz", CSV, "misnamed"),
        ("a.json", json.dumps(RECORDS)[:-30], "not valid JSON .*column"),
        ("a.json", json.dumps(RECORDS) + "[]", "Extra data"),
        ("a.json", "[" * 100_000, "nested more than 30 deep"),
        ("a.json", '{"a":' * 400 + "1" + "}" * 400, "nested more than 30 deep"),
        ("a.jsonl", '{"a":' * 400 + "1" + "}" * 400, "nested more than 30 deep"),
        ("a.zip", zipped({"a.csv": CSV, "b.csv": CSV}), "holds 2 files"),
        ("a.zip", CSV, "misnamed"),
        ("a.csv", FORMS["book.xlsx"], "not UTF-8 text"),
        ("a.parquet", b"PAR1" + bytes(50) + b"PAR1", "cannot be read as Parquet"),
        ("a.json", json.dumps({"a": RECORDS, "b": RECORDS}), r"several lists \(a, b\)"),
        ("a.parquet", CSV, "not Parquet"),
        ("a.xlsx", CSV, "cannot be read as a workbook"),
        ("a.pdf", CSV, "save it as .csv"),
        ("a.tar.gz", CSV, "misnamed"),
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


def test_a_long_json_array_streams(tmp_path, monkeypatch):
    monkeypatch.setattr(json_files, "STREAMED_BYTES", 1000)
    records = [{"text": "good " * 200, "rating": 2 + i % 2} for i in range(10_000)]
    path = saved(tmp_path, "a.json", json.dumps(records, indent=1))
    reviews = read_reviews([path])
    tracemalloc.start()
    count = sum(1 for _ in reviews)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 10_000
    assert peak < path.stat().st_size / 2
    start = json.dumps(records[:3])[:-1]
    for rest, cause in [
        (', {"a', "item 4 is not valid"),
        (', {"text": "' + "a" * 1_000_001 + '"}]', "row 4 is longer"),
    ]:
        with pytest.raises(CorpusError, match=cause):
            pairs_in(saved(tmp_path, "b.json", start + rest))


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
