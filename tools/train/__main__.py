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


def learn(args: argparse.Namespace, mapper: training.Mapper) -> None:
    recipe = dict(_RECIPES[str(args.suits)])
    recipe |= {key: given for key in ("seed", "games") if (given := getattr(args, key)) is not None}
    start = recipe.pop("start", None)
    first = network.read(args.folder / f"{start}-suit.bin") if start else None
    rounds = training.train(args.suits, start=first, mapper=mapper, **recipe)
    progress, total = tqdm(rounds, total=recipe["games"] // training.ROUND), 0
    for number, (won, net) in enumerate(progress, 1):
        total += won
        progress.set_postfix(won=f"{total / number / training.ROUND:.1%}")
        network.write(_path(args), net)


def measure(args: argparse.Namespace, mapper: training.Mapper) -> None:
    games = args.games or 1000
    won = training.wins(network.read(_path(args)), args.budget, games, mapper)
    print(f"won {won} of {games} ({won / games:.1%})")


def calibrate(args: argparse.Namespace, mapper: training.Mapper) -> None:
    net = network.shipped(args.suits)._replace(
        calibration=calibration.fit([*chain(*_play(args, mapper))])
    )
    network.write(network.FOLDER / f"{args.suits}-suit.bin", net)


def check(args: argparse.Namespace, mapper: training.Mapper) -> None:
    games = _play(args, mapper)
    print(f"won {sum(game[0].won for game in games)} of {len(games)}")
    print(*calibration.tenths([*chain(*games)], network.shipped(args.suits)), sep="\n")


def _play(args: argparse.Namespace, mapper: training.Mapper) -> list[list[calibration.Outcome]]:
    seeds = [f"{args.step} {args.seed or 1} {number}" for number in range(args.games or 1000)]
    return list(mapper(partial(calibration.outcomes, args.suits), seeds))


def _path(args: argparse.Namespace) -> Path:
    return Path(args.folder, f"{args.suits}-suit.bin")


if __name__ == "__main__":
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
