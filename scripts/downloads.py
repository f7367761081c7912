"""The public data sets that project.yml names, and the check that they arrived whole.

`spacy project assets` succeeds even when a download fails or has the wrong checksum.
"""

import hashlib
import zipfile
from pathlib import Path, PurePosixPath
from typing import Any

import srsly

from spacy_psss.errors import PsssError
from spacy_psss.storage import replacing

PROJECT_FILE = Path("project.yml")
DOWNLOADS = Path("assets/downloads")


class Downloads:
    """Only the project's own download folder is verified: what a user names is theirs."""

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
            self._unzip(path, ZIPPED[name])
        return self._checked(path)

    def _checked(self, path: Path) -> Path:
        if not path.exists():
            raise PsssError(f"{path} is missing. Download it with: spacy project assets")
        if self.folder == DOWNLOADS:
            for asset in srsly.read_yaml(PROJECT_FILE)["assets"]:
                if Path(asset["dest"]).is_relative_to(path):
                    verify(asset)
        return path

    def _unzip(self, path: Path, pattern: str) -> None:
        folder = path.parent if path.suffix else path
        with zipfile.ZipFile(self._checked(path.with_name(f"{path.name}.zip"))) as archive:
            for member in map(PurePosixPath, archive.namelist()):
                if member.match(pattern):
                    with replacing(folder / member.name) as file:
                        file.write(archive.read(str(member)))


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
}
ZIPPED = {"clothing": "*.csv", "scales": "crowd/gold_rankings/*.rankings"}
"""Data sets that arrive as PLACE.zip, and the members that are wanted."""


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
