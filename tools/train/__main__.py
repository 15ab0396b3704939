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
from spider_device.engine import Game

from . import calibration, training
from . import match as matches

# For every step but `learn`, whose recipe has its own.
_DEFAULT_GAMES = 1000
_MEASURE_BUDGET = 12_000


def learn(args: argparse.Namespace, mapper: training.Mapper) -> None:
    """Train a network by its recipe, and write it after every round."""
    recipe = tomllib.loads(args.recipes.read_text(encoding="utf-8"))[str(args.suits)]
    if args.seed is not None:
        recipe["seed"] = args.seed
    if args.games is not None:
        recipe["games"] = args.games
    start_suits = recipe.pop("start", None)
    start = network.read(_path(args.folder, start_suits)) if start_suits else None
    checkpoint = _path(args.folder, args.suits).with_suffix(".checkpoint")
    rounds = training.train(args.suits, start=start, mapper=mapper, checkpoint=checkpoint, **recipe)
    progress = tqdm(rounds, total=recipe["games"] // training.ROUND)
    all_won = 0
    for number, (won, net) in enumerate(progress, 1):
        all_won += won
        progress.set_postfix(won=f"{all_won / number / training.ROUND:.1%}")
        network.write(_path(args.folder, args.suits), net)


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
    steps = {step.__name__: step for step in (learn, measure, play, match, calibrate, check)}
    parser = argparse.ArgumentParser("python -m tools.train")
    parser.add_argument("step", choices=steps)
    parser.add_argument("suits", type=int, choices=(1, 2, 4))
    parser.add_argument("files", type=Path, nargs="*", help="of games: one to play, two to match")
    parser.add_argument("--folder", type=Path, default=network.FOLDER, help="of the networks")
    parser.add_argument("--recipes", type=Path, default=Path(__file__).with_name("recipes.toml"))
    parser.add_argument("--budget", type=int, help="for measure and play")
    parser.add_argument("--games", type=int)
    parser.add_argument("--seed", type=int)
    parser.add_argument("--cores", type=int)
    args = parser.parse_args()
    files_wanted = {"play": 1, "match": 2}.get(args.step, len(args.files))
    if len(args.files) != files_wanted:
        parser.error("play takes one file of games, and match two")
    args.folder.mkdir(parents=True, exist_ok=True)
    _use_networks_in(args.folder)
    with Pool(args.cores, _use_networks_in, (args.folder,)) as pool:
        steps[args.step](args, partial(pool.map, chunksize=2))


if __name__ == "__main__":
    main()
