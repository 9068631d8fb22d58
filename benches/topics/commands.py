"""`hit` and `undo` beside the sqlite3 shell, in small campaigns and large ones."""

import os
from collections import defaultdict
from collections.abc import Iterator
from statistics import median

import workloads
from figures import Figure
from processes import Bench, Campaign, Command, megabytes, seconds, tool

COMMANDS = {"hit": ["hit", "Aldric", "13"], "undo": ["undo"]}
# So many hits, then as many undos, meet every distance from a checkpoint.
STREAK = 32
STREAKS = 5
SMALL = "100 entries"


def campaigns(bench: Bench) -> dict[str, Campaign]:
    undone = bench.campaign("undone", workloads.play(99_999))
    undone.do("undo", "50000")
    bestiary = bench.campaign("bestiary", workloads.play(99))
    bestiary.do("import", bench.write("monsters.csv", workloads.monster_sheet(50_000)))
    return {
        SMALL: bench.campaign("small", workloads.play(99)),
        "100,000 entries": bench.campaign("large", workloads.play(99_999)),
        "100,000 entries after `undo 50000`": undone,
        "100 entries and 50,000 monsters": bestiary,
    }


def measure(bench: Bench) -> Iterator[Figure]:
    shell: Command = [tool("sqlite3"), bench.folder / "plain.sqlite"]
    seconds([*shell, "CREATE TABLE rows (id INTEGER PRIMARY KEY, line TEXT)"])
    insert = [*shell, "PRAGMA synchronous = FULL; INSERT INTO rows (line) VALUES ('hit Aldric 13')"]
    cases = campaigns(bench)
    os.sync()

    # They take turns, so that a busy moment slows all alike.
    inserts: list[float] = []
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    for verb in [verb for verb in COMMANDS for _ in range(STREAK)] * STREAKS:
        inserts.append(seconds(insert))
        for case, campaign in cases.items():
            times[verb, case].append(seconds(campaign.command(*COMMANDS[verb])))

    yield Figure("`sqlite3`, one synchronous insert", median(inserts) * 1000, "ms")
    for verb, words in COMMANDS.items():
        small = median(times[verb, SMALL])
        yield Figure(f"`{verb}` at {SMALL}", small * 1000, "ms")
        yield Figure(f"`{verb}` at {SMALL}, against `sqlite3`", small / median(inserts), "times", at_most=2.5)
        for case in list(cases)[1:]:
            ratio = median(times[verb, case]) / small
            yield Figure(f"`{verb}` at {case}, against {SMALL}", ratio, "times", at_most=1.3)
        memory = max(megabytes(campaign.command(*words)) for campaign in cases.values())
        yield Figure(f"`{verb}`, most memory in any of these", memory, "MB", at_most=20)
