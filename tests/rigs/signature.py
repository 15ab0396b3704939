"""Prints which form the coach has, and a digest of its answers. Every machine has the same."""

import zlib

from spider_device.coach import chances, hints
from spider_device.coach.core.parts import COMPILED
from spider_device.coach.sight import look_at
from spider_device.coach.solver import solve
from spider_device.engine import Game, deal
from tests.rigs.helpers import endgame

answers = []
for suits in (1, 2, 4):
    game = Game.numbered(suits, 7)
    answers += [hint._replace(reason=str(hint.reason)) for hint in hints.follow(game, 1000)]
    answers += [chances.chance(look_at(game.tables[20]))]
    answers += [solve(deal(suits, 7), 600)]
answers += [solve(endgame(seed), 600) for seed in range(0, 30, 3)]
print("compiled" if COMPILED else "plain", f"{zlib.crc32(repr(answers).encode()):08x}")
