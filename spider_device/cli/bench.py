"""`bench`: runs the measurements, and prints each as a table."""

import platform
import sys
from argparse import Namespace
from importlib import import_module
from importlib.util import find_spec

from spider_device.bench.report import Plan
from spider_device.boards import config
from spider_device.coach import form
from spider_device.errors import UserError, nearest, quote

# Each is a module of the bench package.
PARTS = (
    "table",
    "panels",
    "memory",
    "startup",
    "saves",
    "presses",
    "solver",
    "unsettled",
    "hints",
    "review",
    "accuracy",
    "habits",
    "background",
    "training",
    "desktop",
    "window",
    "touch",
    "sound",
)
_LINUX_ONLY = ("panels", "memory", "saves", "solver", "unsettled", "background")


def bench(args: Namespace) -> None:
    if args.list:
        print("\n".join(PARTS))
        return
    for part in args.parts:
        if part not in PARTS:
            raise UserError(f"unknown part {quote(part)}; did you mean {nearest(part, PARTS)}?")
    boards = [config.load_board(args.board).name] if args.board else config.names()
    count = args.deals or (2 if args.quick else 20)
    deals = range(args.first, args.first + count)
    plan = Plan(boards, args.quick, deals, [args.suits] if args.suits else [1, 2, 4], args.rules)
    print(f"Python {platform.python_version()} on {platform.machine()}")
    print(f"The coach is {form.describe()}\n")
    for part in args.parts or PARTS:
        if part in _LINUX_ONLY and sys.platform != "linux":
            print(f"{part}: this is measured on Linux only.\n")
            continue
        if part == "window" and not find_spec("pygame"):
            print(f"{part}: this needs pygame.\n")
            continue
        print(import_module(f"spider_device.bench.{part}").measure(plan).markdown(), flush=True)
