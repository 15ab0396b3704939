"""The review: what it finds, and its command."""

import json
import random
from collections import Counter
from itertools import cycle, islice, pairwise

import pytest
from PIL import Image

from spider_device.bench import players
from spider_device.cli import review as command
from spider_device.coach import chances, hints, playouts, verdicts
from spider_device.coach import review as reviewing
from spider_device.coach.obvious import obvious_move
from spider_device.coach.plans import Hint, Reason
from spider_device.coach.playouts import losses, reshuffled
from spider_device.coach.review import review
from spider_device.coach.sight import look_at
from spider_device.coach.verdicts import Verdict, is_borne_out, judge
from spider_device.engine import DEAL, Game, Move, write_record
from tests.coach.positions import ANY_WHY, PAIRS, PAIRS_LINE, moves, position, prospect
from tests.long.reasons import check_game
from tests.rigs import reasons
from tests.rigs.helpers import TESTS, case, run, table, won_game
from tests.rigs.reviews import advised, casual, played, reviewed, small_budgets  # noqa: F401

GAMES = [(2, 1), (2, 2), (4, 1), (1, 4)]
CASES = ["review-cost-too-high", "review-graph-rises", "dead-end-chance"]


def shows_a_card(game, turn):
    before, after = game.tables[turn - 1 : turn + 1]
    return (before.stock, before.face_down) != (after.stock, after.face_down)


def check_the_figures(game):
    found = reviewed(game)
    luck = {each.turn: each for each in found.bad_luck + found.good_luck}
    for mistake in found.mistakes:
        before, after = found.chances[mistake.turn - 1 : mistake.turn + 1]
        assert 0.05 <= mistake.size <= before == mistake.before
        if not shows_a_card(game, mistake.turn):
            assert mistake.after == after
        elif abs(after - mistake.after) > 0.051:
            assert luck[mistake.turn][1:3] == (mistake.after, after)
    assert all(shows_a_card(game, turn) for turn in luck)
    assert all(each.after <= each.before - 0.0499 for each in found.bad_luck + found.mistakes)
    assert all(each.after >= each.before + 0.0499 for each in found.good_luck + found.good_moves)
    costly = {at + 1 for at, mark in enumerate(found.verdicts) if mark in ("mistake", "blunder")}
    assert costly == {mistake.turn for mistake in found.mistakes}
    assert Counter(kind for _, kind in found.misses) == Counter(
        {kind: skill.missed for kind, skill in found.skills.items()}
    )
    assert {found.verdicts[turn - 1] for turn, _ in found.misses} <= {"slip", "mistake", "blunder"}
    assert len(found.verdicts) == len(game.history.turns)
    for moments in found[1:5]:
        assert [each.size for each in moments] == sorted((e.size for e in moments), reverse=True)
    assert found.chances == tuple(chances.chance(look_at(each)) for each in game.tables)
    return found


@pytest.mark.parametrize("deal", GAMES)
def test_the_figures_of_a_casual_game_agree(deal):
    assert check_the_figures(casual(*deal)).mistakes


@pytest.mark.parametrize("name", CASES)
def test_the_figures_agree_where_they_once_did_not(name):
    assert check_the_figures(case(name)).mistakes


@pytest.mark.parametrize("deal", GAMES)
def test_the_reasons_are_true(deal):
    assert set(check_game(casual(*deal))) - {"other"}


def test_where_the_moves_lead_nowhere_the_chance_is_0(cli):
    hint = json.loads(cli("hint", TESTS / "cases/dead-end-chance.json")[1])
    assert ("lead nowhere" in hint["reason"], hint["chance"]) == (True, 0)


def test_a_win_that_is_proved_has_the_chance_1():
    start = table(run("S", "K", "8"), run("S", "4"), run("S", "7", "5"), finished="H" * 7)
    assert chances.chance(look_at(start)) == 1
    assert chances.chance(look_at(table("AS | " + run("S", "K", "2"), finished="H" * 7))) < 1


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_hints_make_no_mistake_and_beat_a_greedy_player(suits):
    found = reviewed(advised(suits, 3))
    assert (found.mistakes, found.accuracy >= 90) == ((), True)
    assert reviewed(players.greedy(Game.numbered(suits, 3))).accuracy <= found.accuracy - 10


def test_the_move_that_wastes_the_empty_column_is_blamed_and_not_the_deal_after_it():
    start = played(2, 1, []).table
    columns = ["3S 4H 5S | 9S 8H", "KS 2H | TS", "", "4S 6H 7S | KH QH 2S", *["6S 7H | KS"] * 6]
    game = Game(table(*columns, stock=" ".join(start.stock[:20])), 2)
    game.play(Move(3, 2, 1))
    assert obvious_move(look_at(game.table)) == DEAL
    game.play(DEAL)
    (mistake,) = reviewed(game).mistakes
    assert (mistake.turn, mistake.why.kind) == (1, "column")
    games = losses(game.start, (Move(3, 2, 1),), mistake.why.better, 10_000, random.Random(1))
    assert sum(islice(games, 30)) >= 0


def test_with_the_stock_gone_a_fall_on_the_graph_must_also_lose_when_played_out(monkeypatch):
    game, turn = casual(2, 303), 59
    table, played_turn = game.tables[turn - 1], (game.moves[turn - 1],)
    verdict = judge(look_at(table), played_turn)
    assert not table.stock
    assert verdict.loss > 0.15
    games = losses(table, played_turn, verdict.why.better, 4000, random.Random(7))
    assert sum(islice(games, 40)) >= 2
    assert turn in [mistake.turn for mistake in reviewed(game).mistakes]
    # Now it wins as many games as it loses.
    monkeypatch.setattr(playouts, "losses", lambda *_: cycle([1, -1]))
    assert not is_borne_out(table, played_turn, verdict, 0.5, 0.5 - verdict.loss)


def test_a_fall_on_the_graph_that_the_long_search_mostly_mends_is_no_mistake():
    game = casual(2, 1)
    mistake = next(each for each in reviewed(game).mistakes if game.tables[each.turn - 1].stock)
    table, turn = game.tables[mistake.turn - 1], (game.moves[mistake.turn - 1],)
    assert is_borne_out(table, turn, Verdict(0.21, mistake.why), 0.6, 0.3)
    assert not is_borne_out(table, turn, Verdict(0.19, mistake.why), 0.6, 0.3)
    # Seven points are lost in the noise of an even game, but not in one that was all but won.
    assert not is_borne_out(table, turn, Verdict(0.07, mistake.why), 0.5, 0.43)
    assert is_borne_out(table, turn, Verdict(0.07, mistake.why), 0.99, 0.92)


def test_a_good_move_is_one_where_the_obvious_move_was_much_worse():
    games = [advised(2, number) for number in (1, 2, 3)]
    good = [(game, moment) for game in games for moment in reviewed(game).good_moves]
    assert good
    for game, moment in good:
        sight = look_at(game.tables[moment.turn - 1])
        assert game.moves[moment.turn - 1] != moment.obvious == obvious_move(sight)
        assert moment.before == chances.after_choosing(sight, (moment.obvious,), 2000).chance
        assert moment.size >= 0.08


def test_shuffling_the_unseen_cards_changes_nothing():
    game = played(4, 1, casual(4, 1).moves[:25])
    shuffled, dealt = reshuffled(game.table, random.Random(1)), 50 - len(game.table.stock)
    columns = zip(shuffled.columns, game.start.columns, game.table.face_down, strict=True)
    start = game.start._replace(
        columns=tuple(new[:down] + old[down:] for new, old, down in columns),
        stock=game.start.stock[:dealt] + shuffled.stock,
    )
    other = Game(start, 4)
    for move in game.moves:
        other.play(move)
    assert other.start != game.start
    assert reviewed(other) == reviewed(game)


def test_the_luck_of_the_last_row_leaves_the_accuracy_alone():
    line = casual(2, 1).moves
    game = played(2, 1, line[: line.index(DEAL) + 1])
    other = Game(game.start._replace(stock=game.start.stock[::-1]), 2)
    for move in game.moves:
        other.play(move)
    assert reviewed(other).chances[-1] != reviewed(game).chances[-1]
    assert reviewed(other).accuracy == reviewed(game).accuracy


class Staged:
    """A game of plain moves, with chances that a test gives."""

    def __init__(self, monkeypatch, *figures, advised=(), slight=(), plans=None):
        """The long search lets off the turns in `slight`. `plans` has the hints' plans, by turn."""
        self.game = game = Game(position(PAIRS), 4)
        for move in moves(PAIRS_LINE)[: len(figures) - 1]:
            game.play(move)
        sights = [look_at(each) for each in game.tables]
        self.asked = []

        def best_hint(sight):
            self.asked.append(at := sights.index(sight))
            length = (plans or {}).get(at + 1, at + 1 in advised)
            return Hint(tuple(game.moves[at : at + length]) or (DEAL,), Reason.PREPARES)

        def is_borne_out(table, *_):
            return game.tables.index(table) + 1 not in slight

        prospects = dict(zip(sights, map(prospect, figures), strict=True))
        monkeypatch.setattr(chances, "prospect", prospects.get)
        monkeypatch.setattr(reviewing, "obvious_move", lambda _: None)
        monkeypatch.setattr(reviewing, "best_hint", best_hint)
        monkeypatch.setattr(reviewing, "judge", lambda *_: Verdict(1, ANY_WHY))
        monkeypatch.setattr(reviewing, "is_borne_out", is_borne_out)

    @property
    def found(self):
        return reviewed(self.game)

    @property
    def mistakes(self):
        return [(mistake.turn, mistake.size) for mistake in self.found.mistakes]


@pytest.mark.parametrize(
    ("figures", "more", "mistakes"),
    [
        ((0.5, 0.45, 0.4001, 0.6), {}, [(1, 0.05)]),
        ((0.9, 0.8, 0.5, 0.44, 0.24), {}, [(2, 0.3), (4, 0.2), (1, 0.1), (3, 0.06)]),
        ((0.9, 0.8, 0.5, 0.44, 0.24), {"advised": [2]}, [(4, 0.2), (1, 0.1), (3, 0.06)]),
        ((0.9, 0.8, 0.5), {"slight": [2]}, [(1, 0.1)]),
        # A plan that is followed is let off to its end, and so is the next one.
        ((0.9, 0.9, 0.9, 0.9, 0.5), {"plans": {1: 2, 3: 2}}, []),
        ((0.9, 0.9, 0.9, 0.9, 0.5), {"plans": {1: 3}}, [(4, 0.4)]),
        ((0.9, 0.9, 0.9, 0.9, 0.5), {"plans": {2: 3}}, [(4, 0.4)]),
        # A dead end costs all that there was, and no move after it costs anything.
        ((0.3, 0, 0), {}, [(1, 0.3)]),
        ((0.04, 0, 0), {}, []),
    ],
)
def test_which_falls_are_mistakes(monkeypatch, figures, more, mistakes):
    assert Staged(monkeypatch, *figures, **more).mistakes == mistakes


@pytest.mark.parametrize(
    ("figures", "advised", "accuracy", "last"),
    [
        ((0.5,) * 5, (), None, "good"),
        ((0.5,) * 6, (), 100, "good"),
        ((0.5,) * 5 + (0.48,), (), 100, "good"),
        ((0.5,) * 5 + (0.46,), (), 90, "slip"),
        ((0.5,) * 5 + (0.45,), (), 87, "mistake"),
        # The same slip, in a game that luck has all but lost or won.
        ((0.01,) * 5 + (0.0082,), (), 88, "slip"),
        ((0.99,) * 5 + (0.9878,), (), 87, "slip"),
        ((0.99999,) * 5 + (0.9999878,), (), 88, "slip"),
        ((0.5,) * 5 + (0.45,), (5,), 100, "best"),
        ((0.5,) * 5 + (0.351,), (), 66, "mistake"),
        ((0.5,) * 5 + (0.35,), (), 66, "blunder"),
        ((0.5,) * 5 + (0.001,), (), 37, "blunder"),
        # After a dead end, and on the way to a proven win, there is nothing to decide.
        ((0.5,) * 5 + (0, 0, 0), (), 37, "idle"),
        ((0.5,) * 4 + (0.45, 1, 1, 1), (), 87, "idle"),
        ((0.01,) * 5 + (0,), (), 82, "slip"),
    ],
)
def test_the_accuracy_and_the_last_verdict(monkeypatch, figures, advised, accuracy, last):
    found = Staged(monkeypatch, *figures, advised=advised).found
    assert (found.accuracy, found.verdicts[-1]) == (accuracy, last)


def test_a_hinted_move_is_not_the_players_decision(monkeypatch):
    game = Staged(monkeypatch, *[0.9] * 6, 0.5).game
    *_, found = review(game.start, game.history.turns, hinted={5})
    assert (found.accuracy, found.mistakes, found.verdicts[-1]) == (100, (), "idle")


def test_a_review_can_be_stopped_after_any_hint_or_two(monkeypatch):
    """A longer silence would look like a hung worker, on a slow Pi."""
    staged = Staged(monkeypatch, *[0.9] * 7, 0.5, advised=range(1, 7))
    counts = [len(staged.asked) for _ in review(staged.game.start, staged.game.history.turns)]
    assert counts[-1] >= 7
    assert max(after - before for before, after in pairwise(counts)) <= 2


def test_the_coach_s_own_move_is_no_loss_and_a_blunder_is_explained():
    game = casual(2, 1)
    mistake = reviewed(game).mistakes[0]
    sight = look_at(game.tables[mistake.turn - 1])
    assert mistake.why.better[0] == hints.hints(sight)[0].move
    assert verdicts.judge(sight, mistake.why.better[:1]) == verdicts.Verdict(0, is_advised=True)
    assert verdicts.judge(sight, (mistake.why.played,)).why == mistake.why._replace(missed=None)


def test_the_command_prints_and_draws(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(command, "_BUDGET", command._BUDGET._replace(seconds=0.5))
    game = casual(2, 1)
    (record := tmp_path / "game.json").write_text(json.dumps(write_record(game)))
    status, out, _ = cli("review", record, "--png", tmp_path / "graph.png")
    printed, found = json.loads(out), reviewed(game)
    assert (status, printed["chances"], printed["accuracy"]) == (
        0,
        [*found.chances],
        found.accuracy,
    )
    assert printed["verdicts"] == [*found.verdicts] and len(found.mistakes) > 3
    assert printed["skills"] == {
        kind: {"tested": tested, "missed": missed}
        for kind, (tested, missed) in found.skills.items()
    }
    for name, most in (("mistakes", 3), ("bad_luck", None), ("good_luck", None), ("good_moves", 3)):
        pairs = [(each["move"], each["cost"]) for each in printed[name]]
        assert pairs == [(each.turn, each.size) for each in getattr(found, name)][:most]
    for each in printed["mistakes"]:
        at = each["move"] - 1
        reasons.check(game.tables[at], game.moves[at], each["better"], each["why"])
    assert Image.open(tmp_path / "graph.png").size == (480, 320)


@pytest.mark.parametrize(("count", "last"), [(0, 0), (None, len(won_game(1).moves))])
def test_the_command_takes_a_game_with_no_move_and_a_won_one(cli, tmp_path, count, last):
    game = played(1, won_game(1).number, won_game(1).moves[:count])
    (record := tmp_path / "game.json").write_text(json.dumps(write_record(game)))
    found = json.loads(cli("review", record, "--png", tmp_path / "graph.png")[1])
    assert (len(found["chances"]), found["last_winnable"]) == (last + 1, last)


def test_the_accuracy_asks_for_no_hint_where_nothing_was_lost(monkeypatch):
    staged = Staged(monkeypatch, 0.5, 0.5, 0.6, 0.6, 0.6, 0.6)
    assert (staged.found.accuracy, staged.asked) == (100, [])
