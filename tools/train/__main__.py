"""python -m tools.train STEP SUITS. docs/coach.md explains the steps."""

import argparse
import os
import tomllib
from functools import partial
from itertools import chain
from multiprocessing import Pool
from pathlib import Path

# The cores are for the games, and one thread adds in the same order every time.
os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

from tqdm import tqdm

from spider_device.coach import network

from . import calibration, training

_RECIPES = tomllib.loads(Path(__file__).with_name("recipes.toml").read_text(encoding="utf-8"))
# For every step but `learn`, whose recipe has its own.
_DEFAULT_GAMES = 1000


def learn(args: argparse.Namespace, mapper: training.Mapper) -> None:
    """Train a network by its recipe, and write it after every round."""
    recipe = dict(_RECIPES[str(args.suits)])
    if args.seed is not None:
        recipe["seed"] = args.seed
    if args.games is not None:
        recipe["games"] = args.games
    start_suits = recipe.pop("start", None)
    start = network.read(_path(args.folder, start_suits)) if start_suits else None
    rounds = training.train(args.suits, start=start, mapper=mapper, **recipe)
    progress = tqdm(rounds, total=recipe["games"] // training.ROUND)
    all_won = 0
    for number, (won, net) in enumerate(progress, 1):
        all_won += won
        progress.set_postfix(won=f"{all_won / number / training.ROUND:.1%}")
        network.write(_path(args.folder, args.suits), net)


def measure(args: argparse.Namespace, mapper: training.Mapper) -> None:
    """Print how many of the fixed shuffles a network wins."""
    games = args.games or _DEFAULT_GAMES
    won = training.wins(network.read(_path(args.folder, args.suits)), args.budget, games, mapper)
    print(f"won {won} of {games} ({won / games:.1%})")


def calibrate(args: argparse.Namespace, mapper: training.Mapper) -> None:
    """Fit the shipped network's chance of winning, and write it into its file."""
    fitted = calibration.fit(list(chain.from_iterable(_play(args, mapper))))
    net = network.shipped(args.suits)._replace(calibration=fitted)
    network.write(_path(network.FOLDER, args.suits), net)


def check(args: argparse.Namespace, mapper: training.Mapper) -> None:
    """Print how often the shipped hints win, and how true their chance of winning is."""
    games = _play(args, mapper)
    won = [game for game in games if game[0].won]
    print(f"won {len(won)} of {len(games)}")
    outcomes = list(chain.from_iterable(games))
    print(*calibration.tenths(outcomes, network.shipped(args.suits)), sep="\n")


def _play(args: argparse.Namespace, mapper: training.Mapper) -> list[list[calibration.Outcome]]:
    """Each game's outcomes. The step's name is in the seeds, so `check` has shuffles of its own."""
    games = args.games or _DEFAULT_GAMES
    seeds = [f"{args.step} {args.seed or 1} {number}" for number in range(games)]
    return list(mapper(partial(calibration.outcomes, args.suits), seeds))


def _path(folder: Path, suits: int) -> Path:
    return folder / f"{suits}-suit.bin"


def main() -> None:
    steps = {step.__name__: step for step in (learn, measure, calibrate, check)}
    parser = argparse.ArgumentParser("python -m tools.train")
    parser.add_argument("step", choices=steps)
    parser.add_argument("suits", type=int, choices=(1, 2, 4))
    parser.add_argument("--folder", type=Path, default=network.FOLDER, help="for learn and measure")
    parser.add_argument("--budget", type=int, default=12_000, help="for measure")
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", type=int)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with Pool() as pool:
        steps[arguments.step](arguments, partial(pool.map, chunksize=2))


if __name__ == "__main__":
    main()
