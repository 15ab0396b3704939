"""The games that the examples are drawn on."""

from spider_device.engine import DEAL, Game
from spider_device.engine.cards import RANKS
from spider_device.engine.notation import run, table
from spider_device.ui.choices import best_move


def _game(*columns: str, finished: str = "") -> Game:
    """Return a four-suit game on these columns, with over an hour on its clock."""
    game = Game(table(*columns, finished=finished), 4)
    game.seconds = 4000
    return game


def _hidden(count: int) -> str:
    """Return the notation for so many face-down cards. Which cards they are is never seen."""
    return "2C " * count + "|"


def opening() -> Game:
    return Game.numbered(4, 1)


def middle() -> Game:
    """Return deal 1 after three rows of plain play."""
    game = opening()
    for _ in range(3):
        for source in [*range(10)] * 4:
            move = best_move(game.table, source)
            if move and game.table.points_for(move):
                game.play(move)
        game.play(DEAL)
    game.seconds = 462
    return game


def tall() -> Game:
    """Return a game with the tallest columns that play can give. The pack is not a real one."""
    longest = " ".join(run(suit, "Q", "2") for suit in "SHDCHS")
    mixed = " ".join(rank + "SHDC"[index % 4] for index, rank in enumerate(RANKS[::-1] * 2))
    return _game(
        f"{_hidden(5)} {longest}",
        f"{_hidden(5)} {mixed}",
        f"{_hidden(4)} 4D {run('C', 'K', '2')}",
        "",
        f"{_hidden(2)} TS TH TD TC",
        "QS QH QD QC KS",
        f"{_hidden(3)} {run('H', 'J', '6')} {run('D', '5', 'A')}",
        f"{_hidden(1)} 3H",
        f"{_hidden(8)} 9C",
        "AS AH AD AC",
        finished="SHDC",
    )


def nearly_won() -> Game:
    return _game(run("S", "K", "2"), "AS", *[""] * 8, finished="HDCSHDC")


def dead() -> Game:
    """Return a game in which no card can move."""
    return _game(
        *(
            f"{_hidden(3)} {rank}{suit}"
            for rank, suit in zip("K9753K9753", "SHDC" * 3, strict=False)
        )
    )


def with_a_gap() -> Game:
    """Return a game with an empty column under the classic rule, so that no row can be dealt."""
    start = middle().table
    columns = (*start.columns[:7], (), *start.columns[8:])
    return Game(start._replace(columns=columns).with_rules("classic"), 4)
