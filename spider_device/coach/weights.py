"""The weights that judgement.py uses, found by self-play. docs/performance.md has the method."""

from typing import TYPE_CHECKING

# For one, two and four suits: the weight, and what is added as the stock goes from half to full,
# once it is empty, and as the face-down cards go from half to all.
_WEIGHTS = {
    "any_face_down": ((0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0)),
    "base": ((-42, 41, 8, -9), (-20, 0, 0, 0), (-23, 3, 0, 0)),
    "base_rank": ((53, 17, 21, -37), (28, -5, 0, 0), (26, 15, 0, 0)),
    "break_rank": ((1, 14, 10, -10), (11, 6, 0, 0), (18, 2, 0, 0)),
    "break_upwards": ((1, -30, -29, -24), (-4, 3, 0, 0), (1, -11, 0, 0)),
    "buried_by_king": ((105, -1, 1, 28), (32, -4, 0, 0), (70, 11, 0, 0)),
    "deal_empty": ((0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0)),
    "deal_fits": ((0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0)),
    "deal_king_run": ((0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0)),
    "deal_one_empty": ((-8, -13, -79, -9), (-6, 15, 0, 0), (29, 10, 0, 0)),
    "deal_one_run": ((0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0)),
    "deal_two_empty": ((-93, 22, -84, -91), (-63, -13, 0, 0), (-22, -33, 0, 0)),
    "depth": ((199, -285, 73, 103), (218, -42, 0, 0), (427, -59, 0, 0)),
    "depth_face_down": ((-35, -52, 25, 49), (7, -6, 0, 0), (-11, 14, 0, 0)),
    "depth_half": ((249, -88, 3, 50), (334, 0, 0, 0), (319, -100, 0, 0)),
    "depth_king": ((213, -89, -85, -38), (194, -21, 0, 0), (288, -13, 0, 0)),
    "depth_suit_change": ((44, 9, 12, -10), (88, 25, 0, 0), (172, 16, 0, 0)),
    "face_down": ((-36, -31, 5, 12), (26, -4, 0, 0), (33, 0, 0, 0)),
    "face_down_pairs": ((-8, 3, 1, 7), (-16, -14, 0, 0), (-73, -30, 0, 0)),
    "finished_run": ((624, -136, 51, -47), (466, -38, 0, 0), (475, -53, 0, 0)),
    "free_ace": ((67, 2, 1, -8), (18, 1, 0, 0), (16, -1, 0, 0)),
    "free_rank": ((29, -7, -10, -19), (6, -8, 0, 0), (-17, -4, 0, 0)),
    "in_use": ((37, -36, -46, 0), (3, -10, 0, 0), (-9, 15, 0, 0)),
    "join_rank": ((0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0)),
    "king_on_top": ((0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0)),
    "king_run": ((7, 4, 5, 7), (20, -13, 0, 0), (19, -15, 0, 0)),
    "one_run": ((0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0)),
    "one_run_over_hidden": ((0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0)),
    "rank_break": ((-48, -4, -19, -21), (6, -7, 0, 0), (0, -6, 0, 0)),
    "run": ((61, -26, 24, -19), (38, -7, 0, 0), (52, -12, 0, 0)),
    "sequence": ((61, 0, 5, -6), (41, 0, 0, 0), (58, -4, 0, 0)),
    "step": ((10, 1, 0, 0), (6, 0, 0, 0), (6, 1, 0, 0)),
    "suit_change": ((123, -20, 15, -12), (93, -4, 0, 0), (76, -9, 0, 0)),
    "suit_change_rank": ((-22, -11, -5, 1), (-24, -14, 0, 0), (-41, -25, 0, 0)),
    "turn": ((293, 93, -26, -62), (189, 66, 0, 0), (237, 73, 0, 0)),
    "turn_empty": ((0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0)),
    "turn_has_home": ((139, 17, 66, -14), (91, 24, 0, 0), (167, 23, 0, 0)),
    "turn_one_empty": ((362, -24, -4, 22), (91, -12, 0, 0), (210, 16, 0, 0)),
    "turn_two_empty": ((202, 91, 14, -15), (75, 55, 0, 0), (188, 64, 0, 0)),
    "two_runs": ((0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0)),
}


class Weights:
    """Each weight above as an attribute, for one stage of a game."""

    def __init__(self, suits: int, rows: int, face_down: int) -> None:
        stage = (1, (min(rows, 5) - 2.5) / 2.5, not rows, (min(face_down, 44) - 22) / 22)
        for name, by_suits in _WEIGHTS.items():
            parts = zip(by_suits[suits // 2], stage, strict=True)
            setattr(self, name, sum(part * share for part, share in parts))

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> float: ...
