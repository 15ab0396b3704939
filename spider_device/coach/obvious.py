"""The moves that catch the eye of a player who doesn't look ahead."""

from spider_device.coach.sight import Sight
from spider_device.engine import DEAL, Move
from spider_device.engine.cards import RANK, run_length
from spider_device.engine.table import COLUMNS, Play


def obvious_move(sight: Sight) -> Play | None:
    """Return the most tempting move, or with none, the deal if there is one."""
    moves = tempting_moves(sight)
    if moves:
        return moves[0]
    return DEAL if sight.can_deal else None


def tempting_moves(sight: Sight) -> list[Move]:
    """Return the moves of whole runs that look like progress, the most tempting first.

    None of them can be taken back by another, so a game of such moves ends.
    """
    moves = [
        Move(source, target, run_length(sight.face_up[source]))
        for source in range(COLUMNS)
        for target in range(COLUMNS)
        if sight.face_up[source] and source != target
    ]
    useful = [move for move in moves if _is_progress(sight, move)]
    return sorted(useful, key=lambda move: _appeal(sight, move), reverse=True)


def plain_moves(sight: Sight) -> list[Move]:
    """Return the tempting moves that go onto a card, and so use up no empty column."""
    return [move for move in tempting_moves(sight) if not sight.is_empty(move.target)]


def _is_progress(sight: Sight, move: Move) -> bool:
    """Return whether the run fits where it is going, and lies better there than it did."""
    cards, onto = sight.face_up[move.source], sight.face_up[move.target]
    head, beneath = cards[-move.count], cards[: -move.count]
    lies_in_order = bool(beneath) and RANK[beneath[-1]] == RANK[head] + 1
    if not onto:
        uncovers = bool(beneath or sight.face_down[move.source])
        return sight.is_empty(move.target) and uncovers and not lies_in_order
    if lies_in_order:
        return sight.is_in_suit(move)
    return RANK[onto[-1]] == RANK[head] + 1


def _appeal(sight: Sight, move: Move) -> tuple[bool, bool, bool, int]:
    """Return a sort key for how tempting a move is.

    Onto a card comes before into an empty column. Then come: in suit, turning a card, a high rank.
    """
    onto_a_card, turns_a_card = bool(sight.face_up[move.target]), sight.hidden_under(move) > 0
    return onto_a_card, sight.is_in_suit(move), turns_a_card, RANK[sight.head(move)]
