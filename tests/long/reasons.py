"""Reviews casual games, and checks every reason given: python -m tests.long.reasons GAMES"""

import sys
from collections import Counter

from spider_device import text
from spider_device.bench import players
from spider_device.coach.review import whole_review
from spider_device.engine import Game
from spider_device.ui.screens.coach.wording import fault_words, gain_words
from tests.rigs import reasons


def check_game(game):
    """Gives the kind of each mistake."""
    found = whole_review(game)
    for turn, _, _, why, _ in found.mistakes:
        table, words = game.tables[turn - 1], text.load("en")
        sentences = f"{fault_words(words, table, why)} {gain_words(words, table, why)}"
        try:
            reasons.check(table, game.moves[turn - 1], why.better, sentences)
        except Exception as error:
            error.add_note(f"{game.suits} suits, deal {game.number}, move {turn}: {sentences}")
            raise
    return [str(mistake.why.kind) for mistake in found.mistakes]


def main(games):
    kinds = Counter()
    for number in range(games):
        kinds.update(
            check_game(players.casual(Game.numbered((1, 2, 4)[number % 3], 5001 + number)))
        )
    print(f"all {kinds.total()} reasons are true: {dict(kinds.most_common())}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
