"""The installed module, checked against the command line."""

import json
import random
import runpy
import subprocess
import threading
import time
from pathlib import Path

import pytest

import oshihiki

ROOT = Path(__file__).parents[2]
GAME = ROOT / "fixtures/review.mjson"
SANMA = ROOT / "fixtures/sanma.mjson"


def printed(*args):
    output = subprocess.check_output(
        ["oshihiki", *map(str, args), "--json"], stderr=subprocess.DEVNULL
    )
    return [json.loads(line) for line in output.splitlines()]


def test_shanten_takes_text_numbers_or_counts():
    assert oshihiki.shanten([0, 4, 8, 135]) == oshihiki.shanten((3, 7, 11, 132)) == 0
    assert oshihiki.shanten("123m406p789s11222z") == -1
    assert oshihiki.shanten("19m19p19s1234567z") == 0
    assert oshihiki.shanten([1, 0, 0, 1, 0, 0, 1, 0, 0] * 3 + [1, 1, 1, 1, 0, 0, 0]) == 6


def test_answers_are_those_of_the_json():
    hand = "23m55p234678s"
    assert [oshihiki.score(hand, "4m", meld=["678m"], tsumo=True, dora="5p", wind="S")] == printed(
        "score", hand, "--win=4m", "--meld=678m", "--tsumo", "--dora=5p", "--wind=S"
    )
    hand, river = "3445679m2206p678s", "left=1z9m4p*"
    assert [oshihiki.discard(hand, river=river, turn=7, lang="ja")] == printed(
        "discard", hand, "--river", river, "--turn=7", "--lang=ja"
    )
    review = oshihiki.review(GAME, 1)
    assert [*review["decisions"], review["summary"]] == printed(
        "review", GAME, "--seat=1", "--lang=en"
    )


def test_leaks_count_a_game_in_three_formats_once():
    folder = ROOT / "fixtures/records"
    leaks = oshihiki.leaks(folder, "Aoi")
    assert (leaks["games"], leaks["copies"]) == (1, 2)
    assert [leaks] == printed("leaks", folder, "--player=Aoi", "--lang=en")


def test_any_log_is_read_as_mjai():
    tenhou = subprocess.check_output(["oshihiki", "convert", GAME, "--to", "tenhou"])
    [[*events]], [[*original]] = oshihiki.read(tenhou), oshihiki.read(GAME)

    def discards(game):
        return [(it["actor"], it["pai"]) for it in game if it["type"] == "dahai"]

    assert discards(events) == discards(original)
    assert len(discards(events)) == GAME.read_text().count('"dahai"')


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: oshihiki.shanten("11111m"), "a fifth copy of 1m"),
        (lambda: oshihiki.shanten([5] + [0] * 33), "a fifth copy of 1m"),
        (lambda: oshihiki.shanten([136]), "0 to 135, not 136"),
        (lambda: oshihiki.shanten("123m"), "this has 3"),
        (lambda: oshihiki.discard("123m456p789s11223z", trun=3), "in trun: unknown field"),
        (lambda: oshihiki.discard("123m456p789s11223z", turn="x"), "in turn: invalid type"),
        (lambda: oshihiki.score("23456m234567p88s", "9m"), "waits on 147m"),
        (lambda: oshihiki.score("23456m234567p88s", "1m", richi=True), "in richi"),
        (lambda: oshihiki.score("23456m234567p88s", "1m", ippatsu=True), "needs --riichi"),
        (lambda: oshihiki.score("23456m234567p88s", "1m", turn=3), "not of score"),
        (lambda: oshihiki.discard("123m456p789s11223z", turn=3, wall=9), "with --wall"),
        (lambda: oshihiki.read(b"hello"), "not a game record"),
        (lambda: oshihiki.review(GAME, game=0), "no game 0"),
        (lambda: oshihiki.Bot(4), "a seat is 0 to 3"),
        (lambda: oshihiki.Bot(3, rules="tenhou-sanma"), "a seat is 0 to 2"),
        (lambda: oshihiki.Table(rules="tenhou-sanma").board(3), "a seat is 0 to 2"),
        (lambda: oshihiki.shanten("15m", players=3), "5m, which a three-player game"),
        (lambda: oshihiki.shanten("11m", players=2), "3 or 4 players"),
        (lambda: oshihiki.review(SANMA, policy="fast:placement=9/3/0/-9"), "three-player"),
        (lambda: oshihiki.leaks(SANMA, "Aoi", policy="fast:placement=9/3/0/-9"), "three-player"),
        (lambda: oshihiki.Bot(0).react("{"), "line 1"),
        (lambda: oshihiki.Board(0).apply([{"type": "tsumo"}]), "event 1"),
        (lambda: oshihiki.Table().act({"type": "none"}), "step"),
        (lambda: oshihiki.arena("ful", "greedy"), "full"),
    ],
)
def test_bad_input_raises_our_message(call, message):
    with pytest.raises(oshihiki.Error, match=message):
        call()


def played(seed):
    table, dice = oshihiki.Table(seed, length="east"), random.Random(0)
    while table.step() is not None:
        table.act(dice.choice(table.legal_actions()))
    return table


def test_a_table_follows_its_seed_and_hides_the_other_hands():
    assert played(1).events() == played(1).events() != played(2).events()
    assert sum(played(1).scores) == 100_000
    deal = played(1).events(2, start=1)[0]
    assert [hand[0] == "?" for hand in deal["tehais"]] == [True, True, False, True]


def test_bots_and_boards_follow_a_table():
    table, seen = oshihiki.Table(3, length="east"), [0] * 4
    bots = [oshihiki.Bot(seat, policy="fast", length="east") for seat in range(4)]
    boards = [oshihiki.Board(seat, length="east") for seat in range(4)]
    while (seat := table.step()) is not None:
        events = table.events(seat, seen[seat])
        seen[seat] += len(events)
        boards[seat].apply(events)
        legal = [it.to_mjai() for it in boards[seat].legal_actions()]
        assert legal == [it.to_mjai() for it in table.legal_actions()]
        answer = bots[seat].react(events)
        assert answer in legal
        table.act(answer)
    assert any(it["type"] == "hora" for it in table.events())


def test_a_python_player_does_as_the_same_built_in_one():
    wrapped = oshihiki.arena(lambda seat: oshihiki.Bot(seat, policy="simple"), "greedy", 8, seed=4)
    [plain] = printed("arena", "simple", "greedy", "--games=8", "--seed=4")
    assert wrapped["challenger"].items() <= plain["challenger"].items()


def test_the_example_bot_beats_one_that_never_chooses():
    racer = runpy.run_path(str(ROOT / "examples/bot.py"))["Racer"]
    assert oshihiki.arena(racer, "tsumogiri", 20)["challenger"]["placement"] < 1.3


def test_a_players_exception_ends_the_match():
    class Broken:
        def __init__(self, seat):
            self.seat = seat

        def react(self, events):
            raise KeyError(self.seat)

    with pytest.raises(KeyError):
        oshihiki.arena(Broken, "greedy", 10**9)


def test_other_threads_run_while_it_works():
    worker = threading.Thread(
        target=oshihiki.discard, args=["3445679m2206p678s"], kwargs={"simulate": 100}
    )
    worker.start()
    turns = 0
    while worker.is_alive():
        turns += 1
        time.sleep(0.001)
    assert turns > 10


def test_forks_and_second_opinions_are_those_of_the_command():
    rule = "fast:tactic=never chase on a bad wait"
    [plain] = printed("arena", rule, "fast", "--forks=6")
    assert oshihiki.arena(rule, "fast", forks=6)["forks"] == plain["forks"]
    with pytest.raises(oshihiki.Error, match="built-in"):
        oshihiki.arena(oshihiki.Bot, "fast", forks=6)
    decisions = printed("review", GAME, "--seat=1", "--lang=en", "--simulate=4")[:-1]
    assert oshihiki.review(GAME, 1, simulate=4)["decisions"] == decisions
    assert any("simulation" in decision for decision in decisions)


def test_three_players_get_the_answers_of_the_json():
    # Only among four can the fourth 1m and 9m start runs.
    assert [oshihiki.shanten("11119999m11z", players=it) for it in (4, 3)] == [1, 2]
    hand, rules = "99m23467p2349s114z", "tenhou-sanma"
    assert [oshihiki.discard(hand, rules=rules, north=[1, "left=2"], turn=7)] == printed(
        "discard", hand, "--rules", rules, "--north=1", "--north=left=2", "--turn=7", "--lang=en"
    )
    assert (
        oshihiki.score("23456p23456788s", "7p", tsumo=True, rules=rules, north=2)["total"] == 8000
    )
    review = oshihiki.review(SANMA, 1)
    assert [*review["decisions"], review["summary"]] == printed(
        "review", SANMA, "--seat=1", "--lang=en"
    )


def test_bots_and_boards_follow_a_table_of_three():
    options = {"rules": "tenhou-sanma", "length": "east"}
    table, seen, norths = oshihiki.Table(3, **options), [0] * 3, 0
    bots = [oshihiki.Bot(seat, policy="fast", **options) for seat in range(3)]
    boards = [oshihiki.Board(seat, **options) for seat in range(3)]
    while (seat := table.step()) is not None:
        events = table.events(seat, seen[seat])
        seen[seat] += len(events)
        boards[seat].apply(events)
        actions = boards[seat].legal_actions()
        assert list(map(str, actions)) == list(map(str, table.legal_actions()))
        assert all(it.tiles == ["N"] for it in actions if it.kind == "north")
        norths = max(norths, boards[seat].norths(seat))
        table.act(bots[seat].react(events))
    assert norths > 0
    assert (table.players, len(table.scores), sum(table.scores)) == (3, 3, 105_000)
