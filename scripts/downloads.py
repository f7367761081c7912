"""The public data sets that project.yml names, and the check that they arrived whole.

`spacy project assets` succeeds even when a download fails or has the wrong checksum.
"""

import hashlib
import re
import tarfile
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import srsly

from spacy_psss.errors import PsssError

PROJECT_FILE = Path("project.yml")
DOWNLOADS = Path("assets/downloads")
TARBALL = ".tar.gz"


class Downloads:
    """Finds each data set by name. Only the project's own download folder is verified."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def require(self, *names: str) -> Path:
        """Check the named data sets, and return the folder."""
        for name in names:
            self[name]
        return self.folder

    def __getitem__(self, name: str) -> Path:
        path = self.folder / PLACES[name]
        if name in ZIPPED and not path.exists():
            stem = path.name.removesuffix(TARBALL)
            _unzip(self._checked(path.with_name(f"{stem}.zip")), ZIPPED[name], path)
        return self._checked(path)

    def _checked(self, path: Path) -> Path:
        if not path.exists():
            raise PsssError(f"{path} is missing. Download it with: spacy project assets")
        if self.folder == DOWNLOADS:
            for asset in srsly.read_yaml(PROJECT_FILE)["assets"]:
                if Path(asset["dest"]).is_relative_to(path):
                    verify(asset)
        return path


class Members(NamedTuple):
    """The files that are wanted from a zip."""

    pattern: str
    """Matches the end of a member's path. Its groups, joined, are the new path."""
    every: int = 1


PLACES = {
    "imdb": "aclImdb.tar.gz",
    "wordnet": "nltk_data/corpora/wordnet.zip",
    "semcor": "nltk_data/corpora/semcor.zip",
    "sentiwordnet": "nltk_data/corpora/sentiwordnet.zip",
    "circa": "circa/circa-data.tsv",
    "goemotions": "goemotions",
    "mpqa": "mpqa/subjclueslen1-HLTEMNLP05.tff",
    "iqap": "iqap",
    "warriner": "warriner/Ratings_Warriner_et_al.csv",
    "ntumc": "ntumc/ntumc-NTUMC-senti.tsv",
    "wsd": "wsd",
    "scales": "scales/crowd",
    "clothing": "clothing/Womens Clothing E-Commerce Reviews.csv",
    "sst": "sst",
    "dynasent": "dynasent",
    "emobank": "emobank",
    "xed": "xed",
    "brighter": "brighter",
    "isear": "isear",
    "eec": "eec",
    "aste": "aste",
    "dmaste": "dmaste",
    "oats": "oats",
    "friends-qia": "friends-qia",
    "hotels": "reviews/hotels.tar.gz",
    "amazon": "reviews/amazon.tar.gz",
    "apps": "reviews/apps.tar.gz",
}
ZIPPED = {
    "clothing": Members(r"(Womens[^/]*\.csv)"),
    "scales": Members(r"crowd/gold_rankings/([^/]+\.rankings)"),
    "dynasent": Members(r"(dynasent-v1\.1-round0[12]-\w+-(?:dev|test)\.jsonl)"),
    "aste": Members(r"ASTE-Data-V2-EMNLP2020/(14res|14lap)/(\w+\.txt)"),
    "dmaste": Members(r"dataset/(beauty|electronics|fashion|home)/(\w+\.txt)"),
    "oats": Members(r"data/(\w+)/quads/((?:train|dev)\.txt)"),
    "hotels": Members(r"Data/Texts/(hotel_\w+\.txt)", every=4),
    "amazon": Members(r"raw_data/(\w+)/(review_(?:positive|negative))"),
    "apps": Members(r"((?:positive|negative)10k\.txt)"),
}
"""Data sets that arrive as a zip beside their place."""


def _unzip(source: Path, members: Members, target: Path) -> None:
    """Make `target`, which may be a folder, a tarball or a single file, whole or not at all."""
    with zipfile.ZipFile(source) as archive, TemporaryDirectory(dir=target.parent) as scratch:
        matches = (re.search(f"(?:^|/){members.pattern}$", n) for n in sorted(archive.namelist()))
        folder = Path(scratch, "files")
        for match in [match for match in matches if match][:: members.every]:
            file = folder.joinpath(*match.groups())
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(archive.read(match.string))
        if not folder.exists():
            raise PsssError(f"{source} lacks the expected files. Delete it and download again.")
        if target.name.endswith(TARBALL):
            made = Path(scratch, target.name)
            with tarfile.open(made, "w:gz", compresslevel=1) as tarball:
                for file in sorted(folder.iterdir()):
                    tarball.add(file, file.name)
        else:
            made = folder / target.name if target.suffix else folder
        made.rename(target)


def verify(asset: dict[str, Any]) -> None:
    """Compare the checksum where there is one. A zip has its own."""
    path = Path(asset["dest"])
    if not path.exists():
        raise PsssError(f"{path} is missing. Download it with: spacy project assets")
    if "checksum" in asset:
        with path.open("rb") as file:
            is_whole = hashlib.file_digest(file, "md5").hexdigest() == asset["checksum"]
    else:
        is_whole = path.suffix != ".zip" or _is_whole_zip(path)
    if not is_whole:
        raise PsssError(f"{path} is damaged or is another version. Delete it and download again.")


def _is_whole_zip(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return archive.testzip() is None
    except zipfile.BadZipFile:
        return False
