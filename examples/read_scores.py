"""Read the `scores` view, and print each experiment's ZeroFMR and its worst genuine pair:

    python3 examples/read_scores.py ridgebench.db
"""

import csv
import sqlite3
import sys
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

Key = tuple[str, str, str]  # dataset, enhancer, matcher


@dataclass
class Scores:
    genuine: list[tuple[float, str, str]] = field(default_factory=list)
    highest_impostor: float = float("-inf")

    def zero_fmr(self) -> float:
        """The share of genuine pairs lost at a threshold that lets no impostor in."""
        lost = sum(score <= self.highest_impostor for score, _, _ in self.genuine)
        return lost / len(self.genuine)


def read_scores(database: Path) -> dict[Key, Scores]:
    experiments: dict[Key, Scores] = defaultdict(Scores)
    query = "SELECT dataset, enhancer, matcher, probe, gallery, genuine, score FROM scores"
    with closing(sqlite3.connect(database.resolve().as_uri() + "?mode=ro", uri=True)) as connection:
        for dataset, enhancer, matcher, probe, gallery, genuine, score in connection.execute(query):
            scores = experiments[dataset, enhancer, matcher]
            if genuine:
                scores.genuine.append((score, probe, gallery))
            else:
                scores.highest_impostor = max(scores.highest_impostor, score)
    return experiments


def main(database: Path) -> None:
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["dataset", "enhancer", "matcher", "zero_fmr_percent", "probe", "gallery"])
    for key, scores in read_scores(database).items():
        _, probe, gallery = min(scores.genuine)
        table.writerow([*key, f"{100 * scores.zero_fmr():.3f}", probe, gallery])


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
