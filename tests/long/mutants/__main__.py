"""Makes small changes to a copy of the source, and prints those that no test notices."""

import argparse
import gc
import os
import random
import shutil
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import platformdirs
from tqdm import tqdm

from tests.long.mutants.choosing import Suite
from tests.long.mutants.forks import Ending, in_a_fork, processor_time, run_pytest
from tests.long.mutants.making import mutants_of
from tests.long.mutants.running import Trials
from tests.long.mutants.statements import statements_by_line
from tests.long.mutants.tracing import note_on

ROOT = Path(__file__).resolve().parents[3]
PACKAGES = [ROOT / "spider_device" / name for name in ("engine", "player", "storage")]
# The tests run its compiled form, and a build for each mutant would take a minute.
COMPILED = ROOT / "spider_device/coach/core"
NOTES = platformdirs.user_cache_path("spider-device-mutants")
NOT_COPIED = shutil.ignore_patterns(
    ".git", ".venv*", ".*_cache", ".hypothesis", "__pycache__", "build", "dist", "*.img", "*.img.xz"
)


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.long.mutants", description=__doc__)
    add = parser.add_argument
    add("paths", nargs="*", type=source_path, metavar="PATH", help="files or packages to change")
    add("--sample", type=int, default=400, help="how many mutants to try (default: 400)")
    add("--seed", type=int, default=1, help="picks the sample (default: 1)")
    add("--only", nargs="+", metavar="NAME", help="try just these, as an earlier run named them")
    add(
        "--tests", nargs="+", type=Path, default=[ROOT / "tests"], metavar="PATH", help="only these"
    )
    add("--seconds", type=float, default=20, help="of tests for a mutant (default: 20; all: inf)")
    add("--fresh", action="store_true", help="trace every test again, not just the changed files")
    return parser.parse_args()


def source_path(typed):
    """Return a path that was typed from here, or from the package, as "coach/review.py" is."""
    for path in (Path(typed).resolve(), (ROOT / "spider_device" / typed).resolve()):
        if path.exists() and path.is_relative_to(ROOT / "spider_device"):
            return path
    raise argparse.ArgumentTypeError(f"{typed} is no file or folder in spider_device")


def files_in(paths, pattern):
    """Return the files at these paths, from the project's root, but for the compiled ones."""
    paths = [path.resolve() for path in paths]
    files = {file for path in paths for file in (path.rglob(pattern) if path.is_dir() else [path])}
    return sorted(file.relative_to(ROOT) for file in files if not file.is_relative_to(COMPILED))


def pick(mutants, arguments):
    """Return the sample. Each mutant draws its own lot, so an edit changes little of it."""
    if arguments.only:
        return [mutant for mutant in mutants if mutant.name in arguments.only]
    by_lot = sorted(
        mutants, key=lambda each: random.Random(f"{arguments.seed} {each.name}").random()
    )
    return sorted(by_lot[: arguments.sample], key=lambda each: (each.path, each.lines.start))


def traced_suite(copy, test_files, statements, fresh):
    """Return the `Suite` of these files of tests, and name those that fail as the code is."""
    NOTES.mkdir(parents=True, exist_ok=True)
    # This also leaves bytecode for every later run.
    if in_a_fork(copy, lambda: run_pytest(["--co", *map(str, test_files)])) != Ending.PASSED:
        sys.exit("the tests can't be collected even with no mutant; run pytest to see why")
    notes = []
    for file in tqdm(test_files, desc="Tracing", unit="file", disable=None):
        note = note_on(copy, file, statements, NOTES, fresh)
        for failed in sorted(note.failed) if note else [file]:
            tqdm.write(f"Left out, since it failed when traced: {failed}")
        notes += [note] if note else []
    return Suite(notes)


def print_survivor(mutant, tests, untried):
    remark = f", after {len(tests) - untried} of {len(tests)} tests" if tests else ", in no test"
    tqdm.write(f"{mutant.name} {mutant.path}:{mutant.lines.start}{remark}\n{mutant.diff()}\n")
    sys.stdout.flush()


def print_shares(results):
    """Print how many were caught in each package, and in all."""
    groups = defaultdict(list)
    for mutant, result in results:
        groups[mutant.path.parts[1]].append(result)
    for name, group in [*groups.items(), ("all", [result for _, result in results])]:
        endings = Counter(result.ending for result in group)
        caught = len(group) - endings[Ending.PASSED]
        print(
            f"{name:8} caught {caught} of {len(group)} ({caught / len(group):.1%}),",
            f"{endings[Ending.HUNG]} by a hang.",
            f"Survivors with tests left untried: {sum(result.untried > 0 for result in group)}",
        )


def run(copy, arguments):
    files = files_in(arguments.paths or PACKAGES, "*.py")
    test_files = files_in(arguments.tests, "test_*.py")
    statements = {
        str(file): statements_by_line((copy / file).read_text("utf-8"))
        for file in files_in([ROOT / "spider_device"], "*.py")
    }
    suite = traced_suite(copy, test_files, statements, arguments.fresh)
    mutants = [mutant for file in files for mutant in mutants_of(copy, file)]
    sample = pick(mutants, arguments)
    if not sample:
        sys.exit("there is no such mutant")
    # Or each fork would copy the trees, by looking through them for garbage.
    gc.freeze()

    trials, results = Trials(copy, suite.seconds, arguments.seconds), []
    for mutant in tqdm(sample, unit="mutant", disable=None):
        tests = suite.tests_for(mutant, statements[str(mutant.path)][mutant.lines.start])
        result = trials.result_of(mutant, tests)
        results.append((mutant, result))
        if result.ending is Ending.PASSED:
            print_survivor(mutant, tests, result.untried)
        else:
            suite.note_catch(result.test, mutant)
    for test in trials.unsound:
        print(f"Left out, since it fails with no mutant too: {test}")
    print(f"Tried {len(sample):,} of {len(mutants):,} mutants, in {processor_time():.0f} s of CPU.")
    if any(COMPILED.is_relative_to(path) for path in arguments.paths):
        print("coach/core is left out, since it runs compiled.")
    print_shares(results)


if __name__ == "__main__":
    arguments = parse_arguments()
    os.nice(10)
    with tempfile.TemporaryDirectory() as temporary:
        run(shutil.copytree(ROOT, Path(temporary).resolve() / "copy", ignore=NOT_COPIED), arguments)
