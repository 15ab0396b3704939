"""Game records: the JSON in which games are exchanged."""

import json
import re
from collections.abc import Mapping
from itertools import chain
from typing import Any

from spider_device.engine import packs
from spider_device.engine.cards import RANK, Cards
from spider_device.engine.deals import LAST_NUMBER, SUIT_COUNTS, deal, read_number
from spider_device.engine.game import Game
from spider_device.engine.table import (
    COLUMNS,
    DEAL,
    HOUSE,
    RULES,
    IllegalMove,
    Move,
    Play,
    Table,
    settle,
)
from spider_device.errors import UserError, quote
from spider_device.files import decode, rich_text_fault

MAX_BYTES = 2_000_000
MAX_MOVES = 50_000
MAX_SECONDS = 10**9

Record = dict[str, Any]
_KEYS = ("columns", "face_down", "stock", "moves", "suits", "number", "seconds", "rules")
# How a record begins, even with the wrong quotes or none: a brace, and then a key or nothing.
_LIKE_A_RECORD = r"""\s*{\s*(["'\u201c]|\w+\s*:|$)"""
# From here on, a float may have lost digits.
_LEAST_INEXACT = 2**53
_MOST_DIGITS = 39
_NO_RECORD = (
    'this is no game record, which is a JSON object with "columns" and "stock", or "suits" and '
    '"number"; `spider-device deal --suits 4 --number N` prints one, for PySolFC\'s game N too'
)


class RecordError(UserError, ValueError):
    """A record that can't be read, or that has an illegal move."""


def read_record(source: str | bytes | Mapping[str, Any]) -> Game:
    """Return the game in a record (JSON, or already parsed), with its moves played."""
    record = _known_keys(source if isinstance(source, Mapping) else parse_json(source))
    moves = _list(record.get("moves", []), '"moves"')
    if len(moves) > MAX_MOVES:
        raise RecordError(f"{len(moves):,} moves are over the limit of {MAX_MOVES:,}; cut the list")
    game = _opening(record)
    for number, entry in enumerate(moves, 1):
        _play_entry(game, entry, f"move {number}")
    game.seconds = _seconds(record.get("seconds", 0))
    return game


def write_record(game: Game) -> Record:
    """Return a record of the game up to its present table, ready for `json.dumps`."""
    record = write_opening(game)
    if game.can_undo:
        record["moves"] = [move if move == DEAL else list(move) for move in game.moves]
    if game.seconds >= 1:
        record["seconds"] = int(game.seconds)
    return record


def write_opening(game: Game) -> Record:
    """Return a record of the game's first table, with no moves."""
    start = game.start
    record: Record = {"suits": game.suits}
    if game.number is not None:
        record["number"] = game.number
    record |= write_rules(game)
    record["columns"] = [list(cards) for cards in start.columns]
    if start.face_down != _all_but_last(start.columns):
        record["face_down"] = list(start.face_down)
    record["stock"] = list(start.stock)
    return record


def write_rules(game: Game) -> Record:
    """Return the key that names the game's rule. The house rule needs none."""
    return {} if game.rules == HOUSE else {"rules": game.rules}


def write_state(game: Game, system: str = "timed") -> Record:
    """Return the game's present table and its score, as `replay` prints them."""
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
        **write_rules(game),
    }


def parse_json(source: str | bytes) -> Record:
    """Return the JSON object in a text, in any of the encodings that people save it in."""
    if len(source) > MAX_BYTES:
        raise RecordError(f"the record is over the limit of {MAX_BYTES:,} bytes; cut it down")
    text = decode(source) if isinstance(source, bytes) else source
    # A web page has hard spaces, and DOS marks the end of a file.
    text = text.replace("\xa0", " ").strip("\ufeff\x1a").rstrip()
    if not text:
        raise RecordError("the record is empty; `spider-device deal` prints an example")
    if fault := rich_text_fault(text):
        raise RecordError(f"the record {fault}")
    try:
        record = json.loads(text)
    except json.JSONDecodeError as error:
        raise RecordError(_what_is_wrong(text, error)) from None
    except (RecursionError, ValueError):
        raise RecordError("the JSON is too deep or has a huge number; is it a record?") from None
    if not isinstance(record, dict):
        raise RecordError(_NO_RECORD)
    return record


def _what_is_wrong(text: str, error: json.JSONDecodeError) -> str:
    """Return the message for a text that is no JSON."""
    if not re.match(_LIKE_A_RECORD, text):
        return _NO_RECORD
    if not text.endswith("}"):
        return "the record is cut short; save or copy the whole of it"
    where = f"line {error.lineno}, column {error.colno}"
    return f"not valid JSON at {where} ({error.msg}); correct it there"


def read_move(entry: object, where: str) -> Play:
    """Return the move in one entry of a record's "moves". `where` names it in an error."""
    if isinstance(entry, str) and entry.strip().lower() == DEAL:
        return DEAL
    if isinstance(entry, list | tuple) and len(entry) == 3:
        source, target, count = (_integer(part) for part in entry)
        if source is not None and target is not None and count is not None:
            return Move(source, target, count)
    raise RecordError(f'{where} is {quote(entry)}; write "deal" or [from, to, count]')


def _known_keys(record: Mapping[str, Any]) -> Record:
    """Return the record's own keys, found in any letter case. A null is a key left out.

    Of two spellings of a key, the exact one wins.
    """
    loose = {str(key).strip().lower(): value for key, value in record.items()}
    found = {key: record.get(key, loose.get(key)) for key in _KEYS}
    return {key: value for key, value in found.items() if value is not None}


def _play_entry(game: Game, entry: object, where: str) -> None:
    """Play one entry of a record's "moves". Raises RecordError."""
    move = read_move(entry, where)
    try:
        game.play(move)
    except IllegalMove as error:
        raise RecordError(
            f"{where}, {quote(entry)}, is illegal: {error}; correct or remove it"
        ) from error


def _opening(record: Record) -> Game:
    """Return the game before its first move."""
    suits = _suit_count(record["suits"]) if "suits" in record else None
    number = _deal_number(record["number"]) if "number" in record else None
    columns, stock = _columns_and_stock(record, suits, number)
    try:
        suits, finished = packs.identify(chain(stock, *columns), suits)
    except ValueError as error:
        raise RecordError(str(error)) from None
    if len(stock) % COLUMNS:
        raise RecordError(f"the stock has {len(stock)} cards; give whole rows of ten")
    table = settle(Table(columns, _face_down(record, columns), stock, finished))
    # A number is a promise of the same table, so other cards don't get to keep it.
    if number and table != deal(suits, number):
        number = None
    return Game(table.with_rules(_rules(record.get("rules", HOUSE))), suits, number)


def _columns_and_stock(
    record: Record, suits: int | None, number: int | None
) -> tuple[tuple[Cards, ...], Cards]:
    """Return the cards that the record lists. With no "columns", those of the numbered deal."""
    stock: Cards = ()
    if "columns" in record:
        columns = _columns(record["columns"])
    elif suits and number:
        dealt = deal(suits, number)
        columns, stock = dealt.columns, dealt.stock
    else:
        raise RecordError(
            'the record has no cards; give "columns" and "stock", or "suits" and "number", '
            "as `spider-device deal` prints them"
        )
    if "stock" in record:
        stock = _cards(record["stock"], "the stock")
    return columns, stock


def _columns(value: object) -> tuple[Cards, ...]:
    columns = _list(value, '"columns"')
    if len(columns) != COLUMNS:
        raise RecordError(f'"columns" has {len(columns)} lists; give ten, with [] for an empty one')
    return tuple(_cards(cards, f"column {index}") for index, cards in enumerate(columns))


def _suit_count(value: object) -> int:
    suits = _integer(value)
    if suits is None or suits not in SUIT_COUNTS:
        raise RecordError(f'"suits" is {quote(value)}; use 1, 2 or 4')
    return suits


def _rules(value: object) -> str:
    rules = value.strip().lower() if isinstance(value, str) else ""
    if rules not in RULES:
        raise RecordError(f'"rules" is {quote(value)}; use "classic" or "house", or leave it out')
    return rules


def _seconds(value: object) -> float:
    if type(value) is float and 0 <= value <= MAX_SECONDS:
        return value
    return float(_whole(value, '"seconds"', 0, MAX_SECONDS))


def _deal_number(value: object) -> int:
    if isinstance(value, str) and (number := read_number(value)):
        return number
    return _whole(value, '"number"', 1, LAST_NUMBER)


def _face_down(record: Record, columns: tuple[Cards, ...]) -> tuple[int, ...]:
    """Return how many of each column's cards the record has face down. Raises RecordError."""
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
    """Return the usual face-down counts: only each column's last card is face up."""
    return tuple(max(len(cards) - 1, 0) for cards in columns)


def _cards(value: object, where: str) -> Cards:
    """Return a list of cards, in any letter case, and with "10" for "T" too."""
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
    """Return a whole number from `low` to `high`."""
    number = _integer(value)
    if number is None or not low <= number <= high:
        raise RecordError(f"{where} is {quote(value)}; use a whole number from {low} to {high}")
    return number


def _integer(value: object) -> int | None:
    """Return the whole number that a value stands for, as 7, "7" and 7.0 do, or None."""
    if type(value) is int:
        return value
    if isinstance(value, float) and value.is_integer() and abs(value) < _LEAST_INEXACT:
        return int(value)
    if isinstance(value, str) and value.strip().isdecimal() and len(value) <= _MOST_DIGITS:
        return int(value)
    return None
