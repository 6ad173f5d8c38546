"""oshihiki for Akagi. Akagi 2 imports this file, and Akagi 3 runs it."""

import json
import os
import subprocess
import sys
from pathlib import Path

# Akagi 3 gives its own, from manifest.toml. For Akagi 2, edit these.
SETTINGS = {
    "program": "oshihiki",
    "policy": "full",
    "rules": "mahjong-soul",
    "length": "half",
    "lang": "en",
}


def settings() -> dict[str, str]:
    path = os.environ.get("AKAGI_BOT_CONFIG")
    given: dict[str, str] = json.loads(Path(path).read_bytes()) if path else {}
    return SETTINGS | given


def command() -> list[str]:
    chosen = settings()
    options = [f"--{name}={chosen[name]}" for name in ("policy", "rules", "length", "lang")]
    return [chosen["program"], "play", "--stdio", "--meta", "--no-log", *options]


def ends_game(events: str) -> bool:
    return any(event["type"] == "end_game" for event in json.loads(events))


def tell_assumed_length(events: str) -> None:
    """Akagi 3 shows this line as a notice, and Akagi 2 in its console."""
    starts = (event for event in json.loads(events) if event["type"] == "start_game")
    if any(start.get("kyoku_first") is None for start in starts):
        game = "an east" if settings()["length"] == "east" else "an east-south"
        notice = {
            "level": "info",
            "title": f"oshihiki takes this for {game} game",
            "body": "If it is not, change the length in its settings.",
        }
        print("@@AKAGI_NOTIFY@@", json.dumps(notice), file=sys.stderr, flush=True)


class Bot:
    """Akagi 2 may make one and never use it, so the program starts when it is first needed."""

    def __init__(self) -> None:
        self.process: subprocess.Popen[str] | None = None

    def react(self, events: str) -> str:
        if self.process is None:
            pipe = subprocess.PIPE
            self.process = subprocess.Popen(command(), stdin=pipe, stdout=pipe, encoding="utf-8")
        process = self.process
        assert process.stdin and process.stdout
        tell_assumed_length(events)
        print(events.strip(), file=process.stdin, flush=True)
        line = process.stdout.readline()
        if not line or ends_game(events):
            self.process = None
            process.communicate()
        if not line:
            raise RuntimeError(f"oshihiki ended with status {process.returncode}; see its stderr")
        answer = json.loads(line)
        if answer["type"] == "none" and not answer["meta"]["mask_bits"]:
            # Otherwise Akagi 2 would show it as advice to pass.
            answer = {"type": "none", "can_act": False}
        return json.dumps(answer)


if __name__ == "__main__":
    # Names come as UTF-8, whatever the system's own encoding.
    batches = (line.decode() for line in sys.stdin.buffer if line.strip())
    bot = Bot()
    for batch in batches:
        print(bot.react(batch), flush=True)
        if ends_game(batch):
            break
