"""Makes small changes to a copy of the source, and prints those that no test notices."""

import argparse
import gc
import os
import random
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tqdm import tqdm

from tests.long.mutants.making import mutants_of
from tests.long.mutants.running import Ending, measure, try_mutant

ROOT = Path(__file__).resolve().parents[3]
PACKAGES = [ROOT / "spider_device" / name for name in ("engine", "player", "storage")]
# The tests of a package that are not in its own folder.
ELSEWHERE = {
    "player": ["tests/storage", "tests/ui/test_assistance.py", "tests/ui/test_timeline.py"],
    "storage": ["tests/system/test_memory_card.py"],
}
NOT_COPIED = shutil.ignore_patterns(".*", "__pycache__", "build", "dist", "*.img", "*.img.xz")


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.long.mutants", description=__doc__)
    add = parser.add_argument
    add("paths", nargs="*", type=source_path, metavar="PATH", help="files or packages to change")
    add("--sample", type=int, default=400, help="how many mutants to try (default: 400)")
    add("--seed", type=int, default=1, help="picks the sample (default: 1)")
    add("--only", nargs="+", metavar="NAME", help="try just these, as an earlier run named them")
    add(
        "--tests",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="default: those of each file's package",
    )
    return parser.parse_args()


def source_path(typed):
    """A path from here, or from the package, as in "coach/review.py"."""
    for path in (Path(typed).resolve(), (ROOT / "spider_device" / typed).resolve()):
        if path.exists() and path.is_relative_to(ROOT / "spider_device"):
            return path
    raise argparse.ArgumentTypeError(f"{typed} is no file or folder in spider_device")


def files_in(paths):
    files = {file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path])}
    return sorted(file.relative_to(ROOT) for file in files)


def tests_of(file, arguments):
    """The files and folders of the tests that have to notice a change to this file."""
    if arguments.tests:
        return tuple(str(path.resolve().relative_to(ROOT)) for path in arguments.tests)
    package = file.parts[1]
    return (f"tests/{package}", *ELSEWHERE.get(package, []))


def pick(mutants, arguments):
    """Each mutant draws its own lot, so an edit to the source changes little of the sample."""
    if arguments.only:
        return [mutant for mutant in mutants if mutant.name in arguments.only]
    by_lot = sorted(
        mutants, key=lambda each: random.Random(f"{arguments.seed} {each.name}").random()
    )
    return sorted(by_lot[: arguments.sample], key=lambda each: (each.path, each.lines.start))


def run(copy, arguments):
    files = files_in(arguments.paths or PACKAGES)
    mutants = [mutant for file in files for mutant in mutants_of(copy, file)]
    sample = pick(mutants, arguments)
    if not sample:
        sys.exit("there is no such mutant")
    # Or each fork would copy the trees, by looking through them for garbage.
    gc.freeze()
    within = {mutant.path: tests_of(mutant.path, arguments) for mutant in sample}
    baseline = measure(copy, list(within), sorted(set().union(*within.values())))
    if baseline is None:
        sys.exit("the tests don't pass even with no mutant; mend them, or name others with --tests")

    endings = Counter()
    for mutant in tqdm(sample, unit="mutant", disable=None):
        tests = baseline.tests_for(mutant, within[mutant.path])
        ending = try_mutant(copy, mutant, tests, baseline) if tests else Ending.PASSED
        endings[ending] += 1
        if ending is Ending.PASSED:
            remark = "" if tests else ", which no test runs"
            tqdm.write(f"{mutant.name} {mutant.path}:{mutant.lines.start}{remark}")
            tqdm.write(mutant.diff(), end="\n\n")
    caught, hung = len(sample) - endings[Ending.PASSED], endings[Ending.HUNG]
    print(f"Tried {len(sample):,} of {len(mutants):,} mutants.")
    print(f"Caught {caught:,} ({caught / len(sample):.1%}), {hung} of them by a hang.")


if __name__ == "__main__":
    arguments = parse_arguments()
    os.nice(10)
    with tempfile.TemporaryDirectory() as temporary:
        run(shutil.copytree(ROOT, Path(temporary).resolve() / "copy", ignore=NOT_COPIED), arguments)
