"""`stats` and `export`. They take no lock and write nothing, so the game may be playing."""

import json
from argparse import Namespace
from pathlib import Path

from spider_device import text
from spider_device.cli import setup
from spider_device.engine import write_record
from spider_device.engine.deals import SUIT_COUNTS
from spider_device.errors import UserError, log
from spider_device.player.statistics import Tally
from spider_device.storage.folder import Folder, Found
from spider_device.system.installer import DATA
from spider_device.ui.screens.statistics import figures


def stats(args: Namespace) -> None:
    path, (player, damage, _) = _read(args.state_dir)
    if damage == "lost":
        log(f"warning: the save in {path} is damaged, so results may be missing")
    tallies = player.tallies if player else dict.fromkeys(SUIT_COUNTS, Tally())
    recent = player.recent if player else ()
    if args.json:
        by_suits = {suits: tally._asdict() for suits, tally in tallies.items()}
        games = [dict(zip(game._fields[:-1], game, strict=False)) for game in recent]
        print(json.dumps({"suits": by_suits, "recent": games}))
        return
    say = text.load(text.locale_language())
    print(" " * 24 + "".join(f"{say('game.suits', n=suits):>14}" for suits in tallies))
    for row in zip(*(figures(tally, say) for tally in tallies.values()), strict=True):
        print(f"{row[0][0]:24}" + "".join(f"{value:>14}" for _, value in row))
    if recent:
        print(f"\n{say('stats.recent')}:")
    for suits, number, result, *_ in recent:
        deal = say("game.number", number=number)
        print(f"{say('game.suits', n=suits)}, {deal}: {say(f'stats.result_{result}')}")


def export(args: Namespace) -> None:
    path, (player, damage, _) = _read(args.state_dir)
    if damage == "lost":
        raise UserError(f"the game in {path} is damaged; start the game, which sets it aside")
    if not player:
        raise UserError(f"there is no saved game in {path}; play first, or give --state-dir")
    print(json.dumps(write_record(player.current.game)))


def _read(given: str | None) -> tuple[Path, Found]:
    """On a handheld, the service's data is what is meant."""
    path = Path(DATA) if not given and Path(DATA).is_dir() else setup.state_dir(given)
    if given and not path.is_dir():
        raise UserError(f"{given} is no folder; give --state-dir the one that the game uses")
    folder = Folder(path)
    found = folder.read()
    if found.obstacle:
        raise UserError(folder.problem)
    return path, found
