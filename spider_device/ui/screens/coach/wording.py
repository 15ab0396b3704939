"""The coach's sentences, which name the cards."""

from typing import TYPE_CHECKING

from spider_device.engine import DEAL, Move, Table
from spider_device.engine.cards import Card
from spider_device.engine.table import Play
from spider_device.text import Text

if TYPE_CHECKING:
    from spider_device.coach.plans import Hint
    from spider_device.coach.why import Why

_SUIT_SIGNS = str.maketrans({"S": "♠", "H": "♥", "D": "♦", "C": "♣", "T": "10"})


def card_name(card: Card) -> str:
    """Return a card's name, such as 10♥."""
    return card.translate(_SUIT_SIGNS)


def move_name(text: Text, table: Table, move: Play, *, unlike: Play = DEAL) -> str:
    """Name a move, as in "9♠ on 10♥".

    If `unlike` is another move with cards of the same names, the words tell the two apart.
    """
    if move == DEAL:
        return text("move.deal")
    names = _names(table, move)
    key = "move.onto" if names["onto"] else "move.to_gap"
    if unlike not in (DEAL, move) and isinstance(unlike, Move) and _names(table, unlike) == names:
        key += "_other_card" if move.source != unlike.source else "_other_place"
    return text(key, **names)


def hint_words(text: Text, table: Table, hint: "Hint") -> str:
    """Put a hint in words, as in "9♠ on 10♥ turns up a card in 3 moves"."""
    if hint.move == DEAL:
        return text(f"hint.{hint.reason}")
    return text(f"gain.{hint.reason}", move=move_name(text, table, hint.move), n=len(hint.plan))


def terse_hint(text: Text, table: Table, hint: "Hint") -> str:
    """Put a hint in few words, as in "9♠→10♥: a card in 3 moves". A deal gets none."""
    if hint.move == DEAL:
        return ""
    names = _names(table, hint.move)
    move = text("move.terse_onto" if names["onto"] else "move.terse_to_gap", **names)
    return text(f"terse.{hint.reason}", move=move, n=len(hint.plan))


def fault_words(text: Text, table: Table, why: "Why") -> str:
    """Say in a sentence what was wrong with the move played."""
    if why.played == DEAL:
        return text(f"fault.{why.fault}")
    names, other = _names(table, why.played), card_name(why.card or "")
    key = f"fault.{why.fault}"
    if why.fault == "took_place" and other == names["card"]:
        key += "_twin"
    return text(key, move=move_name(text, table, why.played), other=other, **names)


def gain_words(text: Text, table: Table, why: "Why", *, named: bool = True) -> str:
    """Say in a sentence what the better plan gains. Unless `named`, its move is kept back."""
    move = move_name(text, table, why.better[0], unlike=why.played) if named else text("move.some")
    key = f"gain.{why.gain}"
    if "turns" in why.gain and why.turned > 1:
        key += "_several"
    return text(key, move=move, n=len(why.better), cards=why.turned) + "."


def percent(chance: float, text: Text) -> str:
    return text("options.percent", n=round(100 * chance))


def change(before: float, after: float, text: Text) -> str:
    """Return a change of chance, such as -12%. Each end is rounded first, so the figures add up."""
    points = round(100 * after) - round(100 * before)
    return text("options.percent", n=f"{points:+}")


def _names(table: Table, move: Move) -> dict[str, str]:
    """Name the highest card that moves, and the one that it lands on, if any."""
    onto = table.columns[move.target]
    return {
        "card": card_name(table.columns[move.source][-move.count]),
        "onto": card_name(onto[-1]) if onto else "",
    }
