"""Game records: the JSON in which games are exchanged."""

import json
import re
from collections.abc import Mapping
from typing import Any

from spider_device.engine import packs
from spider_device.engine.cards import RANK, Cards
from spider_device.engine.deals import LAST_NUMBER, SUIT_COUNTS, deal, read_number
from spider_device.engine.game import Game
from spider_device.engine.table import COLUMNS, DEAL, IllegalMove, Move, Play, Table, settle
from spider_device.errors import UserError, quote
from spider_device.files import decode

MAX_BYTES = 2_000_000
MAX_MOVES = 50_000
MAX_SECONDS = 10**9

Record = dict[str, Any]
_KEYS = ("columns", "face_down", "stock", "moves", "suits", "number", "seconds")
_NO_RECORD = (
    'this is no game record, which is a JSON object with "columns" and "stock", or "suits" and '
    '"number"; `spider-device deal --suits 4 --number N` prints one, for PySolFC\'s game N too'
)


class RecordError(UserError, ValueError):
    """A record that can't be read, or that has an illegal move."""


def read_record(source: str | bytes | Mapping[str, Any]) -> Game:
    """The game in a record (JSON, or already parsed), with its moves played."""
    record = _known_keys(source if isinstance(source, Mapping) else parse_json(source))
    moves = _list(record.get("moves", []), '"moves"')
    if len(moves) > MAX_MOVES:
        raise RecordError(f"{len(moves):,} moves are over the limit of {MAX_MOVES:,}; cut the list")
    game = _opening(record)
    for number, entry in enumerate(moves, 1):
        move = read_move(entry, f"move {number}")
        try:
            game.play(move)
        except IllegalMove as error:
            raise RecordError(
                f"move {number}, {quote(entry)}, is illegal: {error}; correct or remove it"
            ) from error
    seconds = record.get("seconds", 0)
    if type(seconds) is not float or not 0 <= seconds <= MAX_SECONDS:
        seconds = _whole(seconds, '"seconds"', 0, MAX_SECONDS)
    game.seconds = float(seconds)
    return game


def write_record(game: Game) -> Record:
    """A record of the game up to its present table, ready for `json.dumps`."""
    record = write_opening(game)
    if game.can_undo:
        record["moves"] = [move if move == DEAL else list(move) for move in game.moves]
    if game.seconds >= 1:
        record["seconds"] = int(game.seconds)
    return record


def write_opening(game: Game) -> Record:
    start = game.start
    record: Record = {"suits": game.suits}
    if game.number is not None:
        record["number"] = game.number
    record["columns"] = [list(cards) for cards in start.columns]
    if start.face_down != _all_but_last(start.columns):
        record["face_down"] = list(start.face_down)
    record["stock"] = list(start.stock)
    return record


def write_state(game: Game, system: str = "timed") -> Record:
    table = game.table
    return {
        "columns": [list(cards) for cards in table.columns],
        "face_down": list(table.face_down),
        "stock": list(table.stock),
        "runs": len(table.finished),
        "won": table.won,
        "turn": game.history.played,
        "points": game.points,
        "seconds": int(game.seconds),
        "score": game.score(system),
    }


def parse_json(source: str | bytes) -> Record:
    if len(source) > MAX_BYTES:
        raise RecordError(f"the record is over the limit of {MAX_BYTES:,} bytes; cut it down")
    text = decode(source) if isinstance(source, bytes) else source
    # A web page has hard spaces, and DOS marks the end of a file.
    text = text.replace("\xa0", " ").strip("\ufeff\x1a").rstrip()
    if not text:
        raise RecordError("the record is empty; `spider-device deal` prints an example")
    try:
        record = json.loads(text)
    except json.JSONDecodeError as error:
        if not re.match(r"""\s*{\s*(["'\u201c]|\w+\s*:|$)""", text):
            raise RecordError(_NO_RECORD) from None
        if not text.endswith("}"):
            raise RecordError("the record is cut short; save or copy the whole of it") from None
        raise RecordError(
            f"not valid JSON at line {error.lineno}, column {error.colno} ({error.msg}); "
            "correct it there"
        ) from None
    except (RecursionError, ValueError):
        raise RecordError("the JSON is too deep or has a huge number; is it a record?") from None
    if not isinstance(record, dict):
        raise RecordError(_NO_RECORD)
    return record


def read_move(entry: object, where: str) -> Play:
    if isinstance(entry, str) and entry.strip().lower() == DEAL:
        return DEAL
    if isinstance(entry, list | tuple) and len(entry) == 3:
        source, target, count = (_integer(part) for part in entry)
        if source is not None and target is not None and count is not None:
            return Move(source, target, count)
    raise RecordError(f'{where} is {quote(entry)}; write "deal" or [from, to, count]')


def _known_keys(record: Mapping[str, Any]) -> Record:
    """Keys in any letter case, the exact spelling first. A null is a key left out."""
    loose = {str(key).strip().lower(): value for key, value in record.items()}
    found = {key: record.get(key, loose.get(key)) for key in _KEYS}
    return {key: value for key, value in found.items() if value is not None}


def _opening(record: Record) -> Game:
    suits = number = None
    if "suits" in record:
        suits = _integer(record["suits"])
        if suits not in SUIT_COUNTS:
            raise RecordError(f'"suits" is {quote(record["suits"])}; use 1, 2 or 4')
    if "number" in record:
        number = _deal_number(record["number"])
    if "columns" in record:
        rows = _list(record["columns"], '"columns"')
        if len(rows) != COLUMNS:
            raise RecordError(
                f'"columns" has {len(rows)} lists; give ten, with [] for an empty one'
            )
        columns = tuple(_cards(cards, f"column {index}") for index, cards in enumerate(rows))
        stock: Cards = ()
    elif suits and number:
        columns, _, stock, _ = deal(suits, number)
    else:
        raise RecordError(
            'the record has no cards; give "columns" and "stock", or "suits" and "number", '
            "as `spider-device deal` prints them"
        )
    if "stock" in record:
        stock = _cards(record["stock"], "the stock")
    try:
        suits, finished = packs.identify(sum(columns, stock), suits)
    except ValueError as error:
        raise RecordError(str(error)) from None
    if len(stock) % COLUMNS:
        raise RecordError(f"the stock has {len(stock)} cards; give whole rows of ten")
    table = settle(Table(columns, _face_down(record, columns), stock, finished))
    # A number is a promise of the same table, so other cards don't get to keep it.
    return Game(table, suits, number if number and table == deal(suits, number) else None)


def _deal_number(value: object) -> int:
    if isinstance(value, str) and (number := read_number(value)):
        return number
    return _whole(value, '"number"', 1, LAST_NUMBER)


def _face_down(record: Record, columns: tuple[Cards, ...]) -> tuple[int, ...]:
    if "face_down" not in record:
        return _all_but_last(columns)
    counts = _list(record["face_down"], '"face_down"')
    if len(counts) != COLUMNS:
        raise RecordError(f'"face_down" has {len(counts)} numbers; give ten, one for each column')
    return tuple(
        _whole(count, f'"face_down" of column {index}', 0, len(columns[index]))
        for index, count in enumerate(counts)
    )


def _all_but_last(columns: tuple[Cards, ...]) -> tuple[int, ...]:
    return tuple(max(len(cards) - 1, 0) for cards in columns)


def _cards(value: object, where: str) -> Cards:
    cards = []
    for entry in _list(value, where):
        card = entry.strip().upper().replace("10", "T") if isinstance(entry, str) else ""
        if card not in RANK:
            raise RecordError(
                f"unknown card {quote(entry)} in {where}; write a rank of A23456789TJQK "
                "and a suit of SHDC"
            )
        cards.append(card)
    return tuple(cards)


def _list(value: object, where: str) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise RecordError(f"{where} is {quote(value)}; write a list in square brackets")
    return list(value)


def _whole(value: object, where: str, low: int, high: int) -> int:
    number = _integer(value)
    if number is None or not low <= number <= high:
        raise RecordError(f"{where} is {quote(value)}; use a whole number from {low} to {high}")
    return number


def _integer(value: object) -> int | None:
    """Also "7" and 7.0, but no float so large that it may have lost digits."""
    if type(value) is int:
        return value
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 40:
        return int(value)
    return None
