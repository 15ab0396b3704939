"""The command line, and its help."""

import argparse
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, NoReturn

from spider_device import __version__
from spider_device.cli import values
from spider_device.cli.values import whole
from spider_device.errors import UserError

Parser = argparse.ArgumentParser
_RULES = ("house", "classic")
_EXAMPLES = """examples:
  spider-device                            play
  spider-device sim --board desktop        play on the big table
  spider-device sim --board epaper-2.7     try e-ink on a laptop
  spider-device script --board gamepi20 --number 1 --keys "right select select" --png t.png
  spider-device deal --suits 4 --number 1 | spider-device replay -

`spider-device COMMAND --help` tells more."""


class _Parser(Parser):
    """A parser whose faults are UserErrors, and so one line each."""

    def _print_message(self, message: str, file: object = None) -> None:
        # argparse's own would hide a failure to write the help or the version.
        print(message, end="", flush=True)

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see `{self.prog} --help`")


class _Command(NamedTuple):
    """Where a command's code is, its line in the help, and what adds its options."""

    # In this package. Its function with the command's name is given the arguments.
    module: str
    summary: str
    add_options: Callable[[Parser], None] | None = None


def parse(argv: list[str]) -> argparse.Namespace:
    """The arguments, with the command's module as `module`. With no command, it is `play`."""
    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version")):
        argv = ["play", *argv]
    parser = _Parser(
        prog="spider-device",
        description="Spider solitaire for a Raspberry Pi with a small screen and a few buttons.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"spider-device {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    # To set up the commands that are not asked for would slow every start.
    names = [argv[0]] if argv[0] in _COMMANDS else list(_COMMANDS)
    for name in names:
        module, summary, add_options = _COMMANDS[name]
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.set_defaults(module=module)
        if add_options:
            add_options(command)
    return parser.parse_args(argv)


def _add_deal_options(parser: Parser, *, required: bool = True) -> None:
    add = partial(parser.add_argument, required=required)
    add("--suits", type=values.suits, metavar="S", help="1, 2 or 4")
    add("--number", type=values.deal_number, metavar="N", help="the deal's number, from 1")
    parser.add_argument("--rules", type=str.lower, choices=_RULES, help="classic deals onto no gap")


def _add_board_options(parser: Parser) -> None:
    parser.add_argument("--board", metavar="B", help="a name from `spider-device boards`")
    parser.add_argument("--config", metavar="FILE", help="use this config file")


def _add_game_options(parser: Parser) -> None:
    """Add the options of every command that plays."""
    _add_board_options(parser)
    parser.add_argument("--game", metavar="FILE", help="open this game record")
    _add_deal_options(parser, required=False)
    parser.add_argument("--language", type=str.lower, metavar="L", help="en or nb, for this run")
    parser.add_argument("--state-dir", metavar="DIR", help="keep the player's data here")


def _add_play_options(parser: Parser) -> None:
    _add_game_options(parser)
    parser.set_defaults(scale=None, size=None, wait=0)


def _add_size_options(parser: Parser) -> None:
    parser.add_argument("--size", type=values.size, metavar="WxH", help="for --board desktop")


def _add_sim_options(parser: Parser) -> None:
    _add_game_options(parser)
    _add_size_options(parser)
    parser.add_argument("--scale", type=whole(1, 8), metavar="N", help="window pixels to a pixel")


def _add_run_options(parser: Parser) -> None:
    _add_game_options(parser)
    add = parser.add_argument
    add("--wait", type=whole(0, 600), default=0, metavar="S", help="seconds to wait for SPI")


def _add_script_options(parser: Parser) -> None:
    _add_game_options(parser)
    _add_size_options(parser)
    parser.add_argument(
        "--keys",
        default="",
        help="button names, hold:NAME, wait:SECONDS, choose:KEY, move:F,T,N, tap:X,Y and "
        "drag:X,Y,X,Y; or - to read lines from standard input",
    )
    parser.add_argument("--places", action="store_true", help="say where the cards are drawn")
    parser.add_argument("--png", metavar="F", help="write the last frame")
    parser.add_argument("--gif", metavar="F", help="write every frame, as an animation")


def _add_record_options(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", help="a game record, or - for standard input")


def _add_solve_options(parser: Parser) -> None:
    _add_record_options(parser)
    add = parser.add_argument
    add("--seconds", type=values.seconds, default=10, metavar="S", help="10 by default")


def _add_review_options(parser: Parser) -> None:
    _add_record_options(parser)
    parser.add_argument("--png", metavar="F", help="draw the graph")


def _add_puzzles_options(parser: Parser) -> None:
    add = parser.add_argument
    add("--count", type=whole(0, 100_000), default=1, metavar="N", help="how many; 1 by default")
    add("--seed", type=whole(0, 10**20), default=0, metavar="S", help="another gives another list")
    add("--goal", type=values.goal, metavar="G", help="card, column, run or tidy; any by default")
    add("--rating", type=whole(0, 10_000), metavar="R", help="take the puzzles nearest to this")


def _add_saved_data_options(parser: Parser) -> None:
    parser.add_argument("--state-dir", metavar="DIR", help="the installed data by default")


def _add_stats_options(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="as one line of JSON")
    _add_saved_data_options(parser)


def _add_doctor_options(parser: Parser) -> None:
    _add_board_options(parser)
    add, seconds = parser.add_argument, whole(0, 3600)
    add("--seconds", type=seconds, default=20, metavar="S", help="end S seconds after a press")
    add("--report", action="store_true", help="print a text for a bug report")


def _add_power_options(parser: Parser) -> None:
    events = ("poweroff", "halt", "reboot", "kexec", "crash")
    parser.add_argument("event", choices=events, help="the first two cut the power in 5 seconds")
    _add_board_options(parser)


def _add_card_options(parser: Parser) -> None:
    parser.add_argument("step", choices=("report", "fault", "copy"))
    parser.add_argument("--state-dir", metavar="DIR", default="/var/lib/spider-device")


def _add_install_options(parser: Parser) -> None:
    parser.add_argument("--board", metavar="B", help="needed the first time")
    _add_uninstall_options(parser)


def _add_uninstall_options(parser: Parser) -> None:
    parser.add_argument("--dry-run", action="store_true", help="only print what would be done")
    parser.add_argument("--root", default="/", metavar="DIR", help="change the files under DIR")


def _add_bench_options(parser: Parser) -> None:
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help="all by default; --list names them")
    add("--list", action="store_true", help="name the parts")
    add("--board", metavar="B", help="measure this board only")
    add("--suits", type=values.suits, metavar="S", help="measure this suit count only")
    add(
        "--rules",
        type=str.lower,
        choices=_RULES,
        default="house",
        help="for solver, unsettled and hints",
    )
    add("--deals", type=whole(1, 100_000), metavar="N", help="how many; 20 by default")
    add(
        "--first",
        type=whole(1, 10**19),
        default=1001,
        metavar="N",
        help="the first deal; 1001 by default",
    )
    add("--quick", action="store_true", help="small samples, for a first look")


def _add_gallery_options(parser: Parser) -> None:
    parser.add_argument("folder", metavar="DIR", help="where the pictures go")


_COMMANDS = {
    "play": _Command(
        "playing", "the default: run, if a config file names a board, else sim", _add_play_options
    ),
    "sim": _Command("sim", "play in a window that stands in for a board", _add_sim_options),
    "run": _Command("playing", "play on the hardware", _add_run_options),
    "script": _Command(
        "scripting", "press buttons on a virtual display, and print the state", _add_script_options
    ),
    "deal": _Command("records", "print a deal as a game record", _add_deal_options),
    "replay": _Command(
        "records", "play a record's moves, and print the state", _add_record_options
    ),
    "solve": _Command("coach", "search for a win, seeing every card", _add_solve_options),
    "hint": _Command("coach", "print a hint, from the face-up cards alone", _add_record_options),
    "autoplay": _Command("coach", "follow the hints to the end", _add_record_options),
    "review": _Command(
        "review", "print a game's chances, mistakes and last way to win", _add_review_options
    ),
    "puzzles": _Command("puzzles", "print puzzles, with their solutions", _add_puzzles_options),
    "stats": _Command("reading", "print the statistics", _add_stats_options),
    "export": _Command("reading", "print the saved game as a record", _add_saved_data_options),
    "boards": _Command("setup", "list the boards"),
    "doctor": _Command(
        "doctor", "check the hardware, then show a test pattern", _add_doctor_options
    ),
    "power": _Command(
        "power", "tell a PiSugar 3 of a shutdown; systemd runs this", _add_power_options
    ),
    "card": _Command(
        "memory_card",
        "what the card image runs by itself: its report, and its zip",
        _add_card_options,
    ),
    "install": _Command(
        "installing", "set up boot-to-game on a Pi, or upgrade it", _add_install_options
    ),
    "uninstall": _Command("installing", "remove it, and keep the saves", _add_uninstall_options),
    "bench": _Command(
        "bench", "measure speed and memory; the real panel is left alone", _add_bench_options
    ),
    "gallery": _Command(
        "gallery", "draw every screen, on every layout, in every language", _add_gallery_options
    ),
}
