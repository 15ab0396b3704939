"""Checks a mistake's English sentences against the game, by the engine and not the coach."""

import re
from itertools import accumulate, pairwise

from spider_device.engine import DEAL, Move, Table

_RANKS = "A23456789TJQK"
_CARD = r"(?:10|[2-9AJQK])[♠♥♦♣]"
_MOVE = rf"(?:Dealing|(?:Another )?{_CARD} (?:on (?:another )?{_CARD}|to \w+ empty column))"


def check(table, played, better, why):
    """Raises AssertionError for a sentence that is false, or of no known form."""
    better = [move if move == DEAL else Move(*move) for move in better]
    tables = list(accumulate(better, Table.play, initial=table))
    fault, gain = why.removesuffix(".").split(". ")
    _check_fault(fault, table, played, better, tables)
    _check_gain(gain, table, played, better, tables)


def _name(card):
    return card[0].replace("T", "10") + "♠♥♦♣"["SHDC".index(card[1])]


def _rank(card):
    return _RANKS.index(card[0])


def _head(table, move):
    return table.columns[move.source][-move.count]


def _onto(table, move):
    return (table.columns[move.target] or (None,))[-1]


def _check_names(words, table, move):
    if move == DEAL:
        assert words == "Dealing"
    else:
        named = [_head(table, move), *table.columns[move.target][-1:]]
        assert re.findall(_CARD, words) == [_name(card) for card in named]


def _gaps(table):
    return table.columns.count(())


def _links(table, in_suit):
    """Face-up cards that lie on one a rank higher. Cards that the plan has turned lie on none."""
    pairs = [pair for column in range(10) for pair in pairwise(table.face_up(column))]
    found = [_rank(a) == _rank(b) + 1 and (a[1] == b[1] or not in_suit) for a, b in pairs]
    return sum(found) + 12 * len(table.finished)


def _check_fault(fault, table, played, better, tables):
    if fault == "The deal came too early":
        assert played == DEAL != better[0]
        return
    head, onto = _head(table, played), _onto(table, played)
    # Each of the plan's moves, with the cards that it carries and the one that they land on.
    steps = [
        (now.columns[move.source][-move.count :], _onto(now, move), move)
        for now, move in zip(tables, better, strict=False)
        if move != DEAL
    ]
    if found := re.fullmatch(rf"Moving ({_CARD}) to the empty column used it up", fault):
        assert (found[1], onto) == (_name(head), None)
        assert _gaps(table.play(played)) == _gaps(table) - 1
        return
    if found := re.fullmatch(rf"({_CARD}) buried ({_CARD}), which had to move", fault):
        assert found.groups() == (_name(head), _name(onto))
        assert any(onto in cards and move.source == played.target for cards, _, move in steps)
        return
    words, claim = re.fullmatch(rf"({_MOVE}) (.*)", fault).groups()
    _check_names(words, table, played)
    if claim == "came too soon":
        assert better[0] != played
        assert any((cards[0], its_onto) == (head, onto) for cards, its_onto, _ in steps[1:])
    elif claim == "mixed the suits":
        assert head[1] != onto[1]
        in_suit = (cards[0] == head and (to or "  ")[1] == head[1] for cards, to, _ in steps)
        assert better == [DEAL] or any(in_suit)
    elif found := re.fullmatch(rf"split it from ({_CARD})", claim):
        beneath = table.face_up(played.source)[-played.count - 1]
        assert (found[1], beneath[1], _rank(beneath)) == (_name(beneath), head[1], _rank(head) + 1)
    elif found := re.fullmatch(rf"took the place of (?:another )?({_CARD})", claim):
        assert any(
            (_name(cards[0]), to, move.target) == (found[1], onto, played.target)
            for cards, to, move in steps
        )
    else:
        assert claim in ("spoilt a better plan", "lowered your chance")


def _check_gain(gain, table, played, better, tables):
    words, claim, moves = re.fullmatch(
        rf"({_MOVE}) (.*?)(?:,? (?:in|after) (\d+) moves)?", gain
    ).groups()
    _check_names(words, table, better[0])
    if claim == "is better":
        return
    assert int(moves or 1) == len(better)
    end, after = tables[-1], table.play(played)
    turned = [at for at in range(10) if end.face_down[at] < table.face_down[at]]
    theirs = [at for at in range(10) if after.face_down[at] < table.face_down[at]]
    for part in claim.split(", and "):
        if found := re.fullmatch(r"turns up (a|\d+) cards?", part):
            assert len(turned) == int(found[1].replace("a", "1")) > len(theirs)
        elif part == "turns up a card where more are hidden":
            depths = [[table.face_down[at] for at in columns] for columns in (turned, theirs)]
            assert max(depths[0]) > max(depths[1], default=0)
        else:
            assert {
                "keeps it": _gaps(end) >= _gaps(table) > 0,
                "keeps a column empty": _gaps(end) >= _gaps(table) > 0,
                "leaves a column empty": _gaps(end) >= _gaps(table) > 0,
                "frees a column": _gaps(end) > _gaps(table),
                "finishes a run": len(end.finished) > len(table.finished),
                "builds in one suit": _links(end, True) > _links(table, True),
                "puts cards in order": _links(end, False) > _links(table, False),
            }[part], part
