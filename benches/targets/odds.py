"""The benchmark's odds in icepool: `odds.py QUESTION SIDES SIDES`, as in `win 8,8,6 10,6`.

Prints the seconds that the count took, and then its chances.
"""

import sys
import time
from typing import Any

import icepool
from icepool import Die, MultisetEvaluator, Order, Pool, UnsupportedOrder, d

SIZES = (4, 6, 8, 10, 12)

# A face or a total, with the size of a die.
Pair = tuple[int, int]
# The three best dice, and the largest of the others that is no hitch.
Best = tuple[tuple[Pair, ...], int]


class Choices(MultisetEvaluator[int, tuple[Pair, ...]]):
    """Each total and effect die that a roll leaves, given one pool for each size of die."""

    def initial_state(self, order: Order, *_: Any, **__: Any) -> Best:
        if order != Order.Descending:
            raise UnsupportedOrder()
        return (), 0

    def next_state(self, state: Any, order: Order, face: int, /, *counts: int) -> Best:
        best, largest = state
        for size, count in zip(SIZES, counts):
            if face > 1 and count:
                room = min(count, 3 - len(best))
                best += ((face, size),) * room
                largest = max(largest, size if count > room else 0)
        return best, largest

    def final_outcome(self, state: Any, *_: Any, **__: Any) -> tuple[Pair, ...]:
        best, largest = state
        faces = [face for face, _ in best]
        pairs = [(sum(faces[:2]), largest or 4)]
        if len(best) == 3:
            pairs += [(sum(faces) - face, size) for face, size in best]
        return tuple(sorted({pair for pair in pairs if not is_outdone(pair, pairs)}))


def is_outdone(pair: Pair, pairs: list[Pair]) -> bool:
    return any(other != pair and other[0] >= pair[0] and other[1] >= pair[1] for other in pairs)


def choices(sides: list[int]) -> Die[Any]:
    return Choices().evaluate(*(d(size).pool(sides.count(size)) for size in SIZES))


def effect_won(pairs: tuple[Pair, ...], stakes: Pair) -> int:
    """The largest effect that wins, after its steps, or 0."""
    to_beat, theirs = stakes
    won = [min(12, size + (total - to_beat) // 5 * 2) for total, size in pairs if total > to_beat]
    return max((size - 2 if theirs > size else size for size in won), default=0)


def effect(actor: list[int], stakes: list[int]) -> list[float]:
    won = icepool.map(effect_won, choices(actor), choices(stakes).map(max, star=False), star=False)
    # An effect of d4 is not stepped down.
    return [float(won.probability(">=", 2 if size == 4 else size)) for size in SIZES]


def win(actor: list[int], stakes: list[int]) -> list[float]:
    ours, theirs = (
        Pool([d(size).map({1: 0}) for size in sides]).highest(2).sum() for sides in (actor, stakes)
    )
    return [float((ours > theirs).probability(True))]


def main() -> None:
    count = {"win": win, "effect": effect}[sys.argv[1]]
    actor, stakes = ([int(size) for size in pool.split(",")] for pool in sys.argv[2:])
    start = time.perf_counter()
    chances = count(actor, stakes)
    print(time.perf_counter() - start, *chances)


if __name__ == "__main__":
    main()
