"""`card`: what the card image's units run."""

from argparse import Namespace
from pathlib import Path

from spider_device.errors import UserError
from spider_device.system import memory_card


def card(args: Namespace) -> None:
    folder, saves = memory_card.folder(), Path(args.state_dir)
    if not folder:
        raise UserError("this is for the card image alone; try `doctor --report` or `export`")
    if args.step == "copy":
        from spider_device.cli.card_copy import write_copy

        write_copy(saves, folder)
    else:
        from spider_device.cli.card_report import write_report

        write_report(folder, saves, even_if_unchanged=args.step == "report")
