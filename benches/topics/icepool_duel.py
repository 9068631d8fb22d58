"""Prints icepool's answer to the large duel, as a plain `map` over states of hp and rate of bleeding."""

import json

import icepool
from icepool import Die, d10

HP, ATTACKS, ROUNDS, THRESHOLD = 300, 3, 30, 11
DAMAGE = Die([3 @ d10 + 6, 0], times=[11, 9])
# One state for all who are down, which saves icepool from following them further.
DOWN = (0, 0)


def bleed(state: tuple[int, int]) -> tuple[int, int]:
    hp, rate = state
    return (hp - rate, rate) if hp > rate else DOWN


def strike(state: tuple[int, int], damage: int) -> tuple[int, int]:
    hp, rate = state
    return (hp - damage, rate + damage // THRESHOLD) if hp > damage else DOWN


def with_bleeding() -> list[float]:
    states, down = Die([(HP, 0)]), []
    for _ in range(ROUNDS):
        states = states.map(bleed, star=False)
        for _ in range(ATTACKS):
            states = icepool.map(strike, states, DAMAGE, star=False)
        down.append(float(states.probability(DOWN)))
    return down


def without_bleeding() -> list[float]:
    taken, each_round, down = Die([0]), ATTACKS @ DAMAGE, []
    for _ in range(ROUNDS):
        taken = (taken + each_round).clip(0, HP)
        down.append(float(taken.probability(HP)))
    return down


if __name__ == "__main__":
    print(json.dumps({"with_bleeding": with_bleeding(), "without_bleeding": without_bleeding()}))
