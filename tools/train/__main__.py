"""python -m tools.train STEP SUITS. docs/coach.md explains the steps."""

import argparse
import os
import tomllib
from collections import deque
from functools import partial
from itertools import chain
from multiprocessing import Pool
from pathlib import Path
from statistics import mean

# The cores are for the games, and one thread adds in the same order every time.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

from tqdm import tqdm

from spider_device.coach import network
from spider_device.engine import Game

from . import calibration, training
from . import match as matches
from . import quiz as quizzes

# For every step but `learn`, whose recipe has its own.
_DEFAULT_GAMES = 1000
_MEASURE_BUDGET = 12_000
# The games that `learn` shows the share of wins for.
_LATEST_GAMES = 5000


def learn(args: argparse.Namespace, mapper: training.Mapper) -> None:
    """Train a network by its recipe, or go on with that, and write it after every round."""
    recipe = tomllib.loads(args.recipes.read_text(encoding="utf-8"))[str(args.suits)]
    stages = [training.Stage(**stage) for stage in recipe]
    run = args.runs / f"{args.suits}-suit"
    latest: deque[bool] = deque(maxlen=_LATEST_GAMES)
    with tqdm(total=sum(stage.games for stage in stages), mininterval=10) as progress:
        for done, games, net in training.train(args.suits, stages, args.seed or 1, run, mapper):
            network.write(_path(args.folder, args.suits), net)
            latest.extend(game.won for game in games)
            progress.set_postfix(won=f"{mean(latest):.1%}", refresh=False)
            progress.update(done - progress.n)


def measure(args: argparse.Namespace, mapper: training.Mapper) -> None:
    """Print how many of the fixed shuffles a network wins."""
    games = args.games or _DEFAULT_GAMES
    net = network.read(_path(args.folder, args.suits))
    won = training.wins(net, args.budget or _MEASURE_BUDGET, games, mapper)
    print(f"won {won} of {games} ({won / games:.1%})")


def play(args: argparse.Namespace, mapper: training.Mapper) -> None:
    """Play one side of a match into a file, or go on with it."""
    (path,) = args.files
    seeds = _seeds("match", args)
    with tqdm(total=len(seeds)) as progress:
        for done in matches.play_into(path, args.suits, args.budget, seeds, mapper):
            progress.update(done - progress.n)


def match(args: argparse.Namespace, _mapper: training.Mapper) -> None:
    """Print how the games in one file compare with those in another."""
    try:
        print(matches.score(*map(matches.read_games, args.files)))
    except ValueError as error:
        raise SystemExit(f"{error}; play both with the same suits and --seed") from None


def questions(args: argparse.Namespace, mapper: training.Mapper) -> None:
    """Make a quiz's questions into a file, or go on with that."""
    (path,) = args.files
    path.touch()
    seeds = list(enumerate(_seeds("quiz", args)))[len(path.read_bytes().splitlines()) :]
    for line in tqdm(
        mapper(partial(quizzes.make, args.suits, args.playouts), seeds), total=len(seeds)
    ):
        with path.open("a", encoding="utf-8") as file:
            file.write(f"{line}\n")


def quiz(args: argparse.Namespace, _mapper: training.Mapper) -> None:
    """Print what a network's choices lose. The second half of the questions is held out."""
    (path,) = args.files or [quizzes.FILE]
    asked = [question for question in quizzes.read(path) if question.game.suits == args.suits]
    half = len(asked) // 2
    print(*quizzes.report(asked[half:] if args.held_out else asked[:half]), sep="\n")


def calibrate(args: argparse.Namespace, mapper: training.Mapper) -> None:
    """Fit the network's chance of winning, and write it into its file."""
    outcomes = mapper(calibration.outcomes, _games(args, mapper))
    fitted = calibration.fit(list(chain.from_iterable(outcomes)))
    net = network.shipped(args.suits)._replace(calibration=fitted)
    network.write(_path(args.folder, args.suits), net)


def check(args: argparse.Namespace, mapper: training.Mapper) -> None:
    """Print how often the hints win, and how true their chance of winning is."""
    games = _games(args, mapper)
    print(f"won {sum(game.won for game in games)} of {len(games)}")
    outcomes = list(chain.from_iterable(mapper(calibration.outcomes, games)))
    print(*calibration.tenths(outcomes, network.shipped(args.suits)), sep="\n")


def _games(args: argparse.Namespace, mapper: training.Mapper) -> list[Game]:
    """Return the games in the files, or with no file, play new ones on the step's own shuffles."""
    if args.files:
        return [game for path in args.files for game in matches.read_games(path)]
    return list(mapper(partial(matches.play_one, args.suits, None), _seeds(args.step, args)))


def _seeds(name: str, args: argparse.Namespace) -> list[str]:
    return [f"{name} {args.seed or 1} {number}" for number in range(args.games or _DEFAULT_GAMES)]


def _use_networks_in(folder: Path) -> None:
    network.FOLDER = folder


def _path(folder: Path, suits: int) -> Path:
    return folder / f"{suits}-suit.bin"


def main() -> None:
    steps = {
        step.__name__: step
        for step in (learn, measure, play, match, questions, quiz, calibrate, check)
    }
    parser = argparse.ArgumentParser("python -m tools.train")
    parser.add_argument("step", choices=steps)
    parser.add_argument("suits", type=int, choices=(1, 2, 4))
    parser.add_argument("files", type=Path, nargs="*", help="of games, or of questions")
    parser.add_argument("--folder", type=Path, default=network.FOLDER, help="of the networks")
    parser.add_argument("--recipes", type=Path, default=Path(__file__).with_name("recipes.toml"))
    parser.add_argument("--runs", type=Path, default=Path("build/train"), help="to resume from")
    parser.add_argument("--budget", type=int, help="for measure and play")
    parser.add_argument("--games", type=int)
    parser.add_argument("--playouts", type=int, default=200, help="of each rival in a question")
    parser.add_argument("--held-out", action="store_true", help="for quiz")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--cores", type=int)
    args = parser.parse_args()
    files_wanted = {"play": 1, "questions": 1, "match": 2}.get(args.step, len(args.files))
    if len(args.files) != files_wanted:
        parser.error("play and questions take one file, and match two")
    if args.step == "learn" and (args.games or args.budget):
        parser.error("learn takes its games and budgets from --recipes")
    args.folder.mkdir(parents=True, exist_ok=True)
    _use_networks_in(args.folder)
    with Pool(args.cores, _use_networks_in, (args.folder,)) as pool:
        steps[args.step](args, pool.imap)


if __name__ == "__main__":
    main()
