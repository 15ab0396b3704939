"""The commands that work on game records."""

import json
from argparse import Namespace

from spider_device.engine import Game, RecordError, read_record, write_record
from spider_device.engine.records import MAX_BYTES, write_state
from spider_device.engine.table import HOUSE
from spider_device.files import read_limited


def load_game(name: str) -> Game:
    """Return the game in a record's file, or for "-", on standard input."""
    content = read_limited(name, MAX_BYTES)
    try:
        return read_record(content)
    except RecordError as error:
        raise RecordError(f"{'standard input' if name == '-' else name}: {error}") from None


def deal(args: Namespace) -> None:
    game = Game.numbered(args.suits, args.number, args.rules or HOUSE)
    print(json.dumps(write_record(game)))


def replay(args: Namespace) -> None:
    print(json.dumps(write_state(load_game(args.file))))
