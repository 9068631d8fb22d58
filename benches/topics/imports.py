"""Importing a spreadsheet of monsters, and one ten times as long."""

from collections.abc import Iterator
from statistics import median

import workloads
from figures import Figure
from processes import Bench, Command, megabytes, seconds

FEW, MANY = 5_000, 50_000


def measure(bench: Bench) -> Iterator[Figure]:
    sheets = {size: bench.write(f"{size}.csv", workloads.monster_sheet(size)) for size in (FEW, MANY)}

    def importing(size: int) -> Command:
        return bench.campaign("empty").command("import", sheets[size])

    for size, sheet in sheets.items():
        events = bench.campaign("empty").ask("import", str(sheet))["events"]
        if events != [{"type": "monsters_imported", "count": size}]:
            raise SystemExit(f"Not all of {size} monsters were imported.")

    pairs = [(seconds(importing(FEW)), seconds(importing(MANY))) for _ in range(7)]
    few, many = map(median, zip(*pairs, strict=True))
    memory = megabytes(importing(FEW))
    yield Figure(f"`import`, {FEW:,} monsters", few * 1000, "ms", at_most=1000)
    yield Figure("Its memory", memory, "MB", at_most=100)
    yield Figure(f"{MANY:,} monsters, time against {FEW:,}", many / few, "times", at_most=12)
    yield Figure(
        f"{MANY:,} monsters, memory against {FEW:,}", megabytes(importing(MANY)) / memory, "times", at_most=12
    )
