"""Measure speed and memory beside the peers: python benchmarks/run.py IMDB_ARCHIVE [GROUP...]"""

import sys
import tempfile
from pathlib import Path

import annotating
import commands
import training


def main(archive: Path, chosen: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        groups = {
            "throughput": annotating.throughput(archive, scratch),
            "sentences": annotating.single_sentences(archive),
            "latency": annotating.latency(),
            "start-up": annotating.start_up(),
            "growth": annotating.growth(archive),
            "library": commands.library(scratch),
            "training": training.training(archive, scratch),
            "raw-text": commands.raw_text(archive, scratch),
            "commands": commands.other_commands(archive, scratch),
            "scale": training.training_at_scale(archive, scratch),
        }
        if not groups.keys() >= set(chosen):
            raise SystemExit(f"The groups are: {', '.join(groups)}")
        for name in chosen or groups:
            for row in groups[name]:
                print(row, flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        raise SystemExit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
