"""A fast, explainable riichi mahjong bot and analyser."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, Protocol, TypeAlias, final, overload

__all__ = [
    "Action",
    "Board",
    "Bot",
    "Error",
    "Table",
    "arena",
    "discard",
    "leaks",
    "read",
    "review",
    "score",
    "shanten",
]

_Json: TypeAlias = dict[str, Any]
_Events: TypeAlias = Mapping[str, Any] | Sequence[Mapping[str, Any]]
_Log: TypeAlias = bytes | str | PathLike[str]
_Language: TypeAlias = Literal["en", "ja", "zh"]
_Length: TypeAlias = Literal["one", "east", "half"]

class _Player(Protocol):
    def react(self, events: str, /) -> str | Mapping[str, Any]: ...

class Error(ValueError):
    """Bad input. The message names the place and the cause."""

def shanten(hand: str | Sequence[int], /, *, players: Literal[3, 4] = 4) -> int:
    """0 if ready and -1 if complete. The hand is text, tile numbers to 135, or 34 counts."""

def score(hand: str, win: str, **options: Any) -> _Json:
    """What a hand scores, with the options and the keys of `oshihiki score --json`."""

def discard(hand: str, *, lang: _Language = "en", **options: Any) -> _Json:
    """What to discard and why, with the options and the keys of `oshihiki discard --json`."""

def read(log: _Log) -> list[list[_Json]]:
    """The games in a log of any format, each as a list of mjai events."""

def review(
    log: _Log,
    seat: int | str | None = None,
    *,
    game: int = 1,
    policy: str = "full",
    simulate: int | None = None,
    lang: _Language = "en",
) -> _Json:
    """The "decisions", "summary" and "warnings" of one seat's game."""

def leaks(log: _Log, player: str, *, policy: str = "full", lang: _Language = "en") -> _Json:
    """What `oshihiki leaks --json` prints for the player's games, each counted once."""

def arena(
    challenger: str | Callable[[int], _Player],
    field: str | Callable[[int], _Player],
    games: int | None = None,
    *,
    forks: int | None = None,
    seed: int = 0,
    rules: str = "tenhou",
    length: _Length = "half",
    threads: int | None = None,
) -> _Json:
    """A duplicate match of 1000 `games`, or so many `forks`. Your player is made from a seat."""

@final
class Bot:
    """A built-in player that answers mjai events."""

    def __new__(
        cls,
        seat: int | None = None,
        *,
        policy: str = "full",
        rules: str = "tenhou",
        length: _Length = "half",
        meta: bool = False,
    ) -> Bot: ...
    @overload
    def react(self, events: str) -> str: ...
    @overload
    def react(self, events: _Events) -> _Json: ...

@final
class Action:
    """A legal move. str() gives it as mjai JSON."""

    @property
    def kind(self) -> str: ...
    @property
    def tiles(self) -> list[str]: ...
    @property
    def shanten(self) -> int | None: ...
    def to_mjai(self) -> _Json: ...

@final
class Board:
    """The table as one seat sees it."""

    def __new__(cls, seat: int, *, rules: str = "tenhou", length: _Length = "half") -> Board: ...
    def apply(self, events: str | _Events) -> None: ...
    def legal_actions(self) -> list[Action]: ...
    def river(self, seat: int) -> list[str]: ...
    def melds(self, seat: int) -> list[list[str]]: ...
    def in_riichi(self, seat: int) -> bool: ...
    def norths(self, seat: int) -> int: ...
    @property
    def players(self) -> int: ...
    @property
    def seat(self) -> int: ...
    @property
    def hand(self) -> list[str]: ...
    @property
    def waits(self) -> list[str]: ...
    @property
    def indicators(self) -> list[str]: ...
    @property
    def wall(self) -> int: ...
    @property
    def scores(self) -> list[int]: ...

@final
class Table:
    """One game, whose walls follow from `seed`. You make every seat's moves."""

    def __new__(
        cls, seed: int = 0, *, rules: str = "tenhou", length: _Length = "half"
    ) -> Table: ...
    def step(self) -> int | None: ...
    def legal_actions(self) -> list[Action]: ...
    def act(self, action: Action | str | Mapping[str, Any]) -> None: ...
    def board(self, seat: int) -> Board: ...
    def events(self, seat: int | None = None, start: int = 0) -> list[_Json]: ...
    @property
    def scores(self) -> list[int]: ...
    @property
    def players(self) -> int: ...
