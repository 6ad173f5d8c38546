"""The Python module beside PyPI's `mahjong` and `riichienv`, on one core.

Each gets its input ready-made, in its own form, and all must give the same answers.
"""

import random
import time
from collections.abc import Callable, Sequence
from typing import Any

import riichienv  # type: ignore[import-untyped]
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig
from mahjong.shanten import Shanten

import oshihiki

DICE = random.Random(1)
SOUTH = 28


def text(tiles: Sequence[int]) -> str:
    """From the numbers 0 to 135 that both others use."""
    return "".join(f"{tile // 4 % 9 + 1}{'mpsz'[tile // 36]}" for tile in tiles)


def counts(tiles: Sequence[int]) -> list[int]:
    return [sum(tile // 4 == kind for tile in tiles) for kind in range(34)]


def complete_hand() -> list[int]:
    """Four sets and a pair. It takes the last copies first, and so has no red five."""
    while True:
        kinds = [DICE.randrange(34)] * 2
        for _ in range(4):
            start = DICE.randrange(3) * 9 + DICE.randrange(7)
            kinds += [DICE.randrange(34)] * 3 if DICE.random() < 0.25 else range(start, start + 3)
        if max(map(kinds.count, kinds)) < 4:
            return [kind * 4 + 3 - kinds[:place].count(kind) for place, kind in enumerate(kinds)]


def race(
    title: str, runners: dict[str, tuple[Callable[[Any], object], Sequence[Any]]]
) -> list[list[object]]:
    """Prints the best of five runs of each, and returns their answers."""
    print(title)
    answers: dict[str, list[object]] = {}
    times: dict[str, list[float]] = {name: [] for name in runners}
    for _ in range(5):
        for name, (work, inputs) in runners.items():
            start = time.perf_counter()
            answers[name] = [work(it) for it in inputs]
            times[name].append((time.perf_counter() - start) / len(inputs))
    for name, seconds in times.items():
        print(f"  {name:<10}{1 / min(seconds):>12,.0f} a second")
    return list(answers.values())


def our_game(seed: int) -> None:
    table = oshihiki.Table(seed)
    while table.step() is not None:
        table.act(DICE.choice(table.legal_actions()))


def their_game(seed: int) -> None:
    env = riichienv.RiichiEnv(game_mode="4p-red-half", seed=seed)
    views = env.reset()
    while not env.done():
        views = env.step({seat: DICE.choice(view.legal_actions()) for seat, view in views.items()})


def main() -> None:
    hands = [DICE.sample(range(136), 14) for _ in range(20_000)]
    first, *others = race(
        "Shanten of 14 random tiles",
        {
            "oshihiki": (oshihiki.shanten, hands),
            "from text": (oshihiki.shanten, [text(it) for it in hands]),
            "riichienv": (riichienv.calculate_shanten, hands),
            "mahjong": (Shanten.calculate_shanten, [counts(it) for it in hands]),
        },
    )
    assert all(it == first for it in others)

    wins = [complete_hand() for _ in range(5000)]
    conditions = riichienv.Conditions(riichi=True, player_wind=1)
    config = HandConfig(is_riichi=True, player_wind=SOUTH, round_wind=SOUTH - 1)

    def ours(win: tuple[str, str]) -> object:
        return oshihiki.score(*win, riichi=True, wind="S")["total"]

    def riichienvs(win: tuple[list[int], int]) -> object:
        return riichienv.HandEvaluator(win[0]).calc(win[1], conditions=conditions).ron_agari

    def mahjongs(tiles: list[int]) -> object:
        cost = HandCalculator.estimate_hand_value(tiles, tiles[-1], config=config).cost
        return cost and cost["main"]

    first, *others = race(
        "Scoring a riichi ron",
        {
            "oshihiki": (ours, [(text(it[:-1]), text(it[-1:])) for it in wins]),
            "riichienv": (riichienvs, [(it[:-1], it[-1]) for it in wins]),
            "mahjong": (mahjongs, wins),
        },
    )
    print("  differences:", [sum(a != b for a, b in zip(first, it, strict=True)) for it in others])
    race(
        "East-south games of random moves",
        {"oshihiki": (our_game, range(20)), "riichienv": (their_game, range(20))},
    )


if __name__ == "__main__":
    main()
