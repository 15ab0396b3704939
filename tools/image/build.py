"""Builds a card image that boots into the game: python3 tools/image/build.py --board B OUT.img"""

import argparse
import hashlib
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path

# It runs from a bare clone, with nothing installed.
sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from spider_device.boards import config
from spider_device.errors import UserError, log
from tools.image import boot, debian, disk, host, licences, root

_STEPS = 8


def build(board: str, out: Path, work: Path) -> None:
    began, steps = time.monotonic(), iter(range(1, _STEPS + 1))

    def step(words: str) -> None:
        seconds = int(time.monotonic() - began)
        print(f"[{next(steps)}/{_STEPS}] {seconds // 60}:{seconds % 60:02} {words}", flush=True)

    made = work / "made"
    shutil.rmtree(made, ignore_errors=True)
    made.mkdir()
    tree, fat, image = made / "root", made / "fat", made / "card.img"
    step("Fetching Debian's systemd and Python")
    system = debian.unpack(work / "system", debian.SYSTEM)
    step("Fetching the kernel and the firmware")
    parts = debian.unpack(work / "parts", debian.PARTS)
    step("Adding the game and its libraries")
    root.lay_out(tree, system)
    root.add_libraries(tree, work / "tools")
    step("Compiling the coach")
    root.compile_the_coach(tree, parts, work / "tools")
    step("Compiling Python's bytecode")
    root.add_bytecode(tree)
    step("Laying out the boot partition")
    boot.lay_out(fat, parts, board, disk.begin(image))
    licences.write(fat / "licences.zip", tree, system, parts)
    step("Making the file systems")
    disk.fill(image, fat, tree)
    step(f"Writing {out}")
    deliver(image, out)
    print(f"Done: {out.stat().st_size / 1e6:.0f} MB, with its checksum in {out.name}.sha256")


def deliver(image: Path, out: Path) -> None:
    """An older image of that name stays until the new one is whole."""
    if out.suffix == ".xz":
        host.run("xz", "--threads=0", "--force", image)
        image = image.with_name(f"{image.name}.xz")
    partial = out.with_name(f"{out.name}.partial")
    shutil.move(image, partial)
    partial.replace(out)
    with out.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    out.with_name(f"{out.name}.sha256").write_text(f"{digest}  {out.name}\n")


def check(board: str, out: Path) -> str:
    """Whatever can be refused is refused before the work begins. Gives the board's own name."""
    board = config.load_board(board).name
    if not out.name.endswith((".img", ".img.xz")):
        raise UserError(f"{out} must end in .img, or in .img.xz for Raspberry Pi Imager")
    if (out.exists() and not out.is_file()) or not os.access(out.absolute().parent, os.W_OK):
        raise UserError(f"can't write {out}; name a file in a folder that exists and is yours")
    host.check_tools()
    return board


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--board", required=True, metavar="B", help=", ".join(config.names()))
    parser.add_argument("--work", type=Path, metavar="DIR", help="keep the downloads here")
    parser.add_argument("out", type=Path, metavar="OUT.img", help="or OUT.img.xz, to compress it")
    args = parser.parse_args(argv)
    # The game's own user must be able to read what is made.
    os.umask(0o022)
    try:
        board = check(args.board, args.out)
        # /tmp is often in memory, and this takes 2 GB.
        with tempfile.TemporaryDirectory(prefix="spider-image-", dir="/var/tmp") as temporary:
            work = (args.work or Path(temporary)).resolve()
            work.mkdir(parents=True, exist_ok=True)
            build(board, args.out, work)
    except (UserError, OSError) as error:
        log(error)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
