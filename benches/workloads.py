"""The play and the monsters that the benchmarks use."""

import csv
from collections.abc import Iterator
from itertools import chain, cycle, islice

PARTY = ["add Aldric --party --hp 900", "add Brenna --party --hp 80", "add Guard --ally --hp 30 --count 2"]
ENCOUNTER = [
    "add Orc --hp 1d6+30 --count 6",
    "fight",
    "hit Aldric 13",
    "hit orc1 1d8",
    "next",
    "hit Brenna 1d6",
    "mark orc2 prone",
    "round",
    "bind Aldric --by Brenna",
    "hit orc3 2d6 1d4",
    "next",
    "heal Brenna 1d8 --with cure-light",
    "round",
    "temp Brenna 3",
    "note The chief shouts for help.",
    "next",
    "hit foes 50 --type fire",
    "end",
    "heal party --with heal",
    "rest",
]


def play(lines: int) -> Iterator[str]:
    """One encounter after another. With `new`, every 20th entry is the same moment of a fight of ten."""
    return islice(chain(PARTY, cycle(ENCOUNTER)), lines)


def monster_sheet(monsters: int) -> Iterator[str]:
    """The lines of a CSV file, in no order of name."""
    kinds = ["Cave Bear", "Barrow Wight", "Orc Raider", "Clay Golem", "Marsh Troll", "Giant Rat", "Harpy"]
    hit_dice = ["4+1", "1-1", "1/2", "3**", "6+6", "12", "2+2", "50 hp", "8"]
    specials = ["", "Undead; energy drain", "Regeneration (3)", "Poison bite", "Surprises on 1-4"]
    habit = "It keeps to the old roads by night and carries off whatever shines. " * 3
    yield "Name,AC,Hit Dice,THAC0,Move,Attacks,Damage,Special,Morale,Size,Alignment,Treasure,XP,Notes"
    for n in range(monsters):
        name = f"{kinds[n % 7]} of Hex {n * 7919 % monsters}"
        fighting = f"{n % 10},{hit_dice[n % 9]},{20 - n % 12},120,3,1-4/1-4/2-12,{specials[n % 5]}"
        yield f"{name},{fighting},{n % 18 + 2},Large,Chaotic evil,C,{n % 40 * 25},{habit}"


def monster_text(monsters: int) -> Iterator[str]:
    """The same monsters as a module prints them, each in a line with its description below."""
    for row in csv.DictReader(monster_sheet(monsters)):
        name, notes = row.pop("Name"), row.pop("Notes")
        yield f"{name}: " + "; ".join(f"{label}: {text}" for label, text in row.items() if text)
        yield notes
