"""How much of the table can be read at its real size, over whole games."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

from spider_device.bench.report import Plan, Report, progress
from spider_device.boards.board import Board
from spider_device.boards.config import load_board
from spider_device.coach.hints import follow
from spider_device.coach.solver import solve
from spider_device.engine import Game, Table
from spider_device.render import folding
from spider_device.render.layout import LEGIBLE_MM, Layout
from spider_device.render.theme import PALETTE, Look, theme_for

_HEAD = ("Board", "Least height", "Movable run", "All ranks", "Out of sight", "Contrast")
_TARGETS = ("target", "", "100%", "95% from 240x240", "1% at 240x240", "4.5")


def measure(plan: Plan) -> Report:
    games = 1 if plan.quick else 20
    found = [*islice(_won(plan.deals[0]), games), *islice(_lost(plan.deals[0]), games)]
    tables = [table for game in found for table in game.tables]
    rows = [board_row(load_board(name), tables) for name in progress("table", plan.boards)]
    title = f"Ranks of legible height, in {len(tables):,} positions of {2 * games} four-suit games"
    return Report(title, _HEAD, [*rows, _TARGETS])


def board_row(board: Board, tables: Sequence[Table]) -> list[str]:
    layout = Layout(*board.size, board.eink, board.pixel_mm)
    least = -int(-LEGIBLE_MM // board.pixel_mm)
    movable: list[bool] = []
    every: list[bool] = []
    cut = 0
    for table in tables:
        fits = [
            folding.fit(table.face_up(c), down, layout) for c, down in enumerate(table.face_down)
        ]
        cut += any(fit.cut for fit in fits)
        for blocks in (fit.blocks for fit in fits if fit.blocks):
            every += [block.print.height >= least for block in blocks for _ in block.shown]
            movable.append(blocks[-1].print.height >= least)
    shares = (sum(movable) / len(movable), sum(every) / len(every), cut / len(tables))
    figures = (f"{share:.1%}" for share in shares)
    return [board.name, f"{least} px", *figures, f"{least_contrast(board.eink):.1f}"]


def least_contrast(mono: bool) -> float:
    """WCAG's ratio between a rank and its paper, for the worst suit and look."""

    def light(ink: int) -> float:
        parts = [ink / 255] * 3 if mono else [part / 255 for part in PALETTE[3 * ink : 3 * ink + 3]]
        linear = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
        return 0.05 + float(sum(map(float.__mul__, (0.2126, 0.7152, 0.0722), linear)))

    theme = theme_for(mono, "four_colour")
    looks = ((suit, look) for suit in "SHDC" for look in Look)
    ratios = (light(theme.paper(*look)) / light(theme.ink(*look)) for look in looks)
    return min(max(ratio, 1 / ratio) for ratio in ratios)


def _won(first: int) -> Iterator[Game]:
    """By the solver."""
    for game in (Game.numbered(4, number) for number in count(first)):
        for move in solve(game.table).moves:
            game.play(move)
        if game.won:
            yield game


def _lost(first: int) -> Iterator[Game]:
    """By following hints. These have the tallest columns."""
    for game in (Game.numbered(4, number) for number in count(first)):
        for _ in follow(game):
            pass
        if not game.won:
            yield game
