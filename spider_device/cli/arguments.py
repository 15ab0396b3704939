"""The command line, and its help."""

import argparse
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from spider_device import __version__
from spider_device.errors import UserError, quote

_EXAMPLES = """examples:
  spider-device                            play
  spider-device sim --board epaper-2.7     try e-ink on a laptop
  spider-device script --board gamepi20 --number 1 --keys "right select select" --png t.png
  spider-device deal --suits 4 --number 1 | spider-device replay -

`spider-device COMMAND --help` tells more."""


class _Parser(argparse.ArgumentParser):
    def _print_message(self, message: str, file: object = None) -> None:
        """argparse's own would hide a failure to write the help or the version."""
        print(message, end="", flush=True)

    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}; see `{self.prog} --help`")


def whole(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text.strip()
        if digits.isdecimal() and len(digits) < 40 and low <= int(digits) <= high:
            return int(digits)
        raise argparse.ArgumentTypeError(f"{quote(text)} is no whole number from {low} to {high}")

    return read


def _deal_number(text: str) -> int:
    # Not at the top: a command that is given no number may not need the engine.
    from spider_device.engine.deals import LAST_NUMBER, read_number

    number = read_number(text)
    if number is None:
        message = f"{quote(text)} is no whole number from 1 to {LAST_NUMBER}"
        raise argparse.ArgumentTypeError(message)
    return number


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 <= float(text) <= 86_400:
            return float(text)
    raise argparse.ArgumentTypeError(f"{quote(text)} is no number of seconds from 0 to 86400")


def _suits(text: str) -> int:
    if text.strip() not in ("1", "2", "4"):
        raise argparse.ArgumentTypeError(f"{quote(text)} is not 1, 2 or 4")
    return int(text)


def _deal_options(parser: argparse.ArgumentParser, *, required: bool = False) -> None:
    add = parser.add_argument
    add("--suits", type=_suits, required=required, metavar="S", help="1, 2 or 4")
    add(
        "--number",
        type=_deal_number,
        required=required,
        metavar="N",
        help="the deal's number, from 1",
    )


def _board_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--board", metavar="B", help="a name from `spider-device boards`")
    parser.add_argument("--config", metavar="FILE", help="use this config file")


def _play_options(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    _board_options(parser)
    parser.add_argument("--game", metavar="FILE", help="open this game record")
    _deal_options(parser)
    parser.add_argument("--language", type=str.lower, metavar="L", help="en or nb, for this run")
    parser.add_argument("--state-dir", metavar="DIR", help="keep the player's data here")
    return parser


def parse(argv: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="spider-device",
        description="Spider solitaire for a Raspberry Pi with a small screen and a few buttons.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"spider-device {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, module: str, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.set_defaults(module=module)
        return sub

    def with_record(name: str, module: str, summary: str) -> argparse.ArgumentParser:
        sub = command(name, module, summary)
        sub.add_argument("file", metavar="FILE", help="a game record, or - for standard input")
        return sub

    summary = "the default: run, if a config file names a board, else sim"
    _play_options(command("play", "playing", summary)).set_defaults(scale=None, wait=0)

    sim = _play_options(command("sim", "sim", "play in a window that stands in for a board"))
    sim.add_argument("--scale", type=whole(1, 8), metavar="N", help="window pixels to a pixel")

    run = _play_options(command("run", "playing", "play on the hardware"))
    run.add_argument(
        "--wait", type=whole(0, 600), default=0, metavar="S", help="seconds to wait for SPI"
    )

    summary = "press buttons on a virtual display, and print the state"
    script = _play_options(command("script", "scripting", summary))
    script.add_argument(
        "--keys",
        default="",
        help="button names, hold:NAME, wait:SECONDS, choose:KEY, tap:X,Y and drag:X,Y,X,Y; "
        "or - to read lines from standard input",
    )
    script.add_argument("--places", action="store_true", help="say where the cards are drawn")
    script.add_argument("--png", metavar="F", help="write the last frame")
    script.add_argument("--gif", metavar="F", help="write every frame, as an animation")

    _deal_options(command("deal", "records", "print a deal as a game record"), required=True)
    with_record("replay", "records", "play a record's moves, and print the state")
    solve = with_record("solve", "coach", "search for a win, seeing every card")
    solve.add_argument("--seconds", type=_seconds, default=10, metavar="S", help="10 by default")
    with_record("hint", "coach", "print a hint, from the face-up cards alone")
    with_record("autoplay", "coach", "follow the hints to the end")
    review = with_record("review", "review", "print a game's chances, mistakes and last way to win")
    review.add_argument("--png", metavar="F", help="draw the graph")
    stats = command("stats", "reading", "print the statistics")
    stats.add_argument("--json", action="store_true", help="as one line of JSON")
    for each in (stats, command("export", "reading", "print the saved game as a record")):
        each.add_argument("--state-dir", metavar="DIR", help="the installed data by default")
    command("boards", "setup", "list the boards")
    doctor = command("doctor", "doctor", "check the hardware, then show a test pattern")
    _board_options(doctor)
    doctor.add_argument(
        "--seconds",
        type=whole(0, 3600),
        default=20,
        metavar="S",
        help="end S seconds after a press",
    )

    doctor.add_argument("--report", action="store_true", help="print a text for a bug report")
    power = command("power", "power", "tell a PiSugar 3 of a shutdown; systemd runs this")
    events = ("poweroff", "halt", "reboot", "kexec", "crash")
    power.add_argument("event", choices=events, help="the first two cut the power in 5 seconds")
    _board_options(power)

    card = command(
        "card", "memory_card", "what the card image runs by itself, at boot and at switch-off"
    )
    card.add_argument("step", choices=("splash", "report", "fault", "copy"))
    card.add_argument("--state-dir", metavar="DIR", default="/var/lib/spider-device")

    install = command("install", "installing", "set up boot-to-game on a Pi, or upgrade it")
    install.add_argument("--board", metavar="B", help="needed the first time")
    for each in (install, command("uninstall", "installing", "remove it, and keep the saves")):
        each.add_argument("--dry-run", action="store_true", help="only print what would be done")
        each.add_argument("--root", default="/", metavar="DIR", help="change the files under DIR")

    bench = command("bench", "bench", "measure speed and memory; the real panel is left alone")
    bench.add_argument("parts", nargs="*", metavar="PART", help="all by default; --list names them")
    bench.add_argument("--list", action="store_true", help="name the parts")
    bench.add_argument("--board", metavar="B", help="measure this board only")
    bench.add_argument("--suits", type=_suits, metavar="S", help="measure this suit count only")
    bench.add_argument(
        "--deals", type=whole(1, 100_000), metavar="N", help="how many; 20 by default"
    )
    bench.add_argument(
        "--first", type=whole(1, 10**19), default=1001, metavar="N", help="the first deal"
    )
    bench.add_argument("--quick", action="store_true", help="small samples, for a first look")
    gallery = command("gallery", "gallery", "draw every screen, on every layout, in every language")
    gallery.add_argument("folder", metavar="DIR", help="where the pictures go")

    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version")):
        argv = ["play", *argv]
    return parser.parse_args(argv)
