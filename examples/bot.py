"""A bot that races to riichi, measured against the built-in `simple`."""

import oshihiki


def rank(action: oshihiki.Action) -> tuple[int, int]:
    """Lower is better: win, declare riichi, or else let the least useful tile go."""
    if action.shanten is not None:
        tile = action.tiles[0]
        middling = 5 - abs(5 - int(tile[0])) if tile[0].isdigit() else 0
        return action.shanten, middling
    return {"win": -3, "riichi": -2, "pass": -1}.get(action.kind, 9), 0


class Racer:
    def __init__(self, seat: int) -> None:
        self.board = oshihiki.Board(seat)

    def react(self, events: str) -> str:
        self.board.apply(events)
        actions = self.board.legal_actions()
        return str(min(actions, key=rank)) if actions else '{"type":"none"}'


if __name__ == "__main__":
    print(oshihiki.arena(Racer, "simple", games=200)["summary"])
