"""The adapter, driven as each Akagi drives its bots."""

import json
import os
import runpy
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

import oshihiki

FOLDER = Path(__file__).parents[2] / "examples/akagi"


def play(react):
    """Seats `react` in a game, and returns its answers."""
    table, seen, answers = oshihiki.Table(2, rules="mahjong-soul", length="east"), 0, []
    while True:
        seat = table.step()
        if seat in (1, None):
            events = table.events(1, seen)
            seen += len(events)
            answers.append(json.loads(react(json.dumps(events))))
        if seat is None:
            return answers
        table.act(answers[-1] if seat == 1 else table.legal_actions()[-1])


def test_akagi_2_imports_it_and_plays_game_after_game():
    bot = runpy.run_path(str(FOLDER / "bot.py"))["Bot"]()
    assert bot.process is None
    first = play(bot.react)
    assert first == play(bot.react)
    assert first[-1] == {"type": "none", "can_act": False}
    assert all(
        len(answer["meta"]["q_values"]) == answer["meta"]["mask_bits"].bit_count()
        for answer in first[:-1]
    )


def test_akagi_3_runs_it_with_its_settings_until_the_game_ends(tmp_path):
    manifest = pytest.importorskip("tomllib").loads((FOLDER / "manifest.toml").read_text())
    settings = {name: field["default"] for name, field in manifest["settings"].items()}
    assert settings == runpy.run_path(str(FOLDER / "bot.py"))["SETTINGS"]
    config = tmp_path / "config.json"
    config.write_text(json.dumps(settings | {"lang": "ja", "length": "east"}))
    env = os.environ | {"AKAGI_BOT_CONFIG": str(config), "AKAGI_PLAYER_ID": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "bot.py", "1"], cwd=FOLDER, env=env, **pipes) as process:

        def react(events):
            print(events, file=process.stdin, flush=True)
            return process.stdout.readline()

        answers = play(react)
        assert process.wait(10) == 0
    assert "。" in answers[0]["meta"]["show"]["items"][0]["note"]
    riichi = [answer["pai"] for answer in answers if answer["type"] == "reach"]
    assert riichi and riichi == [b["pai"] for a, b in pairwise(answers) if a["type"] == "reach"]


def test_akagi_3_finds_a_project_that_uv_will_not_try_to_build():
    project = pytest.importorskip("tomllib").loads((FOLDER / "pyproject.toml").read_text())
    assert project["project"].keys() >= {"name", "version"}
    assert project["project"]["requires-python"] == ">=3.12"
    assert project["tool"]["uv"]["package"] is False


def test_an_assumed_length_is_shown_as_a_notice(capsys):
    bot = runpy.run_path(str(FOLDER / "bot.py"))["Bot"]()
    start, end = {"type": "start_game", "id": 0}, {"type": "end_game"}
    bot.react(json.dumps([start | {"kyoku_first": 4}, end]))
    assert capsys.readouterr().err == ""
    bot.react(json.dumps([start, end]))
    prefix, notice = capsys.readouterr().err.split(" ", 1)
    assert prefix == "@@AKAGI_NOTIFY@@"
    assert "an east-south game" in json.loads(notice)["title"]
