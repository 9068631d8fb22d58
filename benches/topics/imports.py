"""Importing monsters with stat blocks: a spreadsheet, one ten times as long, and the same as text."""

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

    text = bench.write("module.txt", workloads.monster_text(FEW))
    for size, sheet in [*sheets.items(), (FEW, text)]:
        events = bench.campaign("empty").ask("import", str(sheet))["events"]
        if events != [{"type": "monsters_imported", "count": size}]:
            raise SystemExit(f"Not all of {size} monsters were imported.")

    pairs = [(seconds(importing(FEW)), seconds(importing(MANY))) for _ in range(7)]
    few, many = map(median, zip(*pairs, strict=True))
    memory = megabytes(importing(FEW))
    pasted = median(seconds(bench.campaign("empty").command("import", text)) for _ in range(7))
    yield Figure(f"`import`, {FEW:,} monsters with stat blocks", few * 1000, "ms", at_most=500)
    yield Figure("Its memory", memory, "MB", at_most=100)
    yield Figure("The same as text", pasted * 1000, "ms", at_most=500)
    yield Figure(f"{MANY:,} monsters, time against {FEW:,}", many / few, "times", at_most=12)
    yield Figure(
        f"{MANY:,} monsters, memory against {FEW:,}", megabytes(importing(MANY)) / memory, "times", at_most=12
    )
