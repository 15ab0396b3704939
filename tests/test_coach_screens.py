"""The coach on the device, and its worker."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from helpers import PADS, Handheld, endgame, environment, eventually, game, reachable, run, won_game

from spider_device.app.opening import Wish, open_player
from spider_device.buttons import Press
from spider_device.coach import starters
from spider_device.coach.solver import solve
from spider_device.engine import DEAL, Game, Move
from spider_device.storage.store import Store

HARD = (4, 14934)


@pytest.mark.parametrize("board", PADS)
def test_select_makes_the_hinted_move_and_asking_again_gives_the_next_best(board):
    handheld = Handheld(board, game("2H | 5S", "6H", "6S", *["2C | KH"] * 7, stock="AC " * 10))
    hint = "hint" if "hint" in handheld.session.pad else "hold:select"
    states = [handheld.keys(hint) for _ in range(4)]
    assert [state["cursor"] for state in states] == [2, 1, "stock", 2]
    assert states[0]["notice"] == "Turns up a card"
    handheld.keys("select")
    assert (handheld.game.moves, handheld.state["assisted"]) == ([Move(0, 2, 1)], False)


def test_a_hint_to_deal_is_made_by_select_too():
    handheld = Handheld(game=game(*["2C | KH"] * 10, stock="AC " * 20))
    assert handheld.keys("hint select")["cursor"] == 0
    assert handheld.game.moves == [DEAL]


def test_random_deals_are_proven_unless_that_is_turned_off():
    first = open_player(None, Wish()).current
    assert (first.proven, first.game.number in starters.NUMBERS) == (True, True)
    assert not open_player(None, Wish(None, *HARD)).current.proven
    handheld = Handheld()
    handheld.session.player.proven[4] = [2]
    state = handheld.menu("menu.new", "new.random")
    assert (state["number"], state["proven"], "proven" in state["notice"]) == (2, True, True)
    handheld.menu("menu.options", "options.winnable")
    handheld.keys("back")
    assert not handheld.choose("menu.new", "new.random")["proven"]


def test_a_winnable_game_gets_a_yes():
    middle = Game(won_game(1).tables[-9], 1)
    handheld = Handheld(game=middle)
    handheld.menu("coach.title")
    assert "hidden cards" in handheld.view.body
    assert handheld.choose("coach.ask")["screen"] == "yes"
    assert handheld.state["assisted"]


def test_a_lost_game_gets_a_no():
    columns = [run("S", "K", "3"), "2S", "AS", *["KH"] * 7]
    lost = game(*columns, finished="HHHHDDD")
    handheld = Handheld(game=lost)
    assert handheld.menu("coach.title", "coach.ask")["screen"] == "no"
    assert handheld.keys("menu")["screen"] == "table"
    assert handheld.menu("coach.title", "coach.rewind")["screen"] == "never"


def test_rewinding_undoes_and_can_be_redone():
    start, slip = next(
        (position, move)
        for position in map(endgame, range(1, 400, 3))
        for move in position.legal_moves()
        if reachable(position.play(move), 50) and solve(position).result == "won"
    )
    played = Game(start, 2)
    played.play(slip)
    handheld = Handheld(game=played)
    state = handheld.menu("coach.title", "coach.rewind")
    assert (state["screen"], state["assisted"], played.table) == ("table", True, start)
    assert played.can_redo


@pytest.mark.parametrize("board", PADS)
def test_show_me_steps_to_the_win_and_can_be_taken_over(board):
    handheld = Handheld(board, Game.numbered(1, 1))
    assert handheld.menu("coach.title", "coach.show")["screen"] == "show"
    handheld.keys("left select select select left")
    state = handheld.keys("back")
    assert (state["screen"], state["lifted"], len(handheld.game.moves)) == ("table", None, 2)
    handheld.menu("coach.title", "coach.show")
    while handheld.state["screen"] == "show":
        handheld.keys("select")
    assert (handheld.state["screen"], "assisted" in handheld.view.note) == ("win", True)


@pytest.mark.parametrize("board", PADS)
def test_the_offer_to_finish_stands_in_the_footer_and_the_menu(board):
    played = game(run("S", "K", "8"), run("S", "4"), run("S", "7", "5"), finished="H" * 7)
    handheld = Handheld(board, played)
    assert "Finish it" in [key.action for key in handheld.view.footer.keys]
    assert handheld.keys("right select back")["screen"] == "table"
    state = handheld.menu("menu.finish")
    assert (state["screen"], state["assisted"]) == ("win", True)
    handheld.keys("back")
    assert played.table == played.start


def test_no_offer_while_a_card_is_hidden():
    handheld = Handheld(
        game=game("AS | " + run("S", "7", "2"), run("S", "K", "8"), finished="H" * 7)
    )
    assert "Finish it" not in [key.action for key in handheld.view.footer.keys]


def test_moves_that_lead_nowhere_are_told_from_no_moves():
    handheld = Handheld(game=game("2C | KD 6H 5S", "KD 6D", *["KS"] * 8))
    assert "lead nowhere" in handheld.view.footer.notice
    assert handheld.keys("hint")["screen"] == "stuck"
    assert handheld.view.title == "No way on"


@pytest.mark.parametrize("board", ["gamepi20", "epaper-2.7"])
def test_stack_moves_are_an_option_and_are_undone_as_one(board):
    played = game("2C | 7S 6H", "8D", *["KC"] * 7)
    handheld = Handheld(board, played)
    assert handheld.keys("select")["lifted"] == {"column": 0, "count": 1}
    handheld.menu("menu.options", "options.stacks")
    assert handheld.keys("back back select select")["columns"][1] == ["8D", "7S", "6H"]
    assert len(played.moves) == 3
    handheld.keys("back")
    assert played.table == played.start


class RealTime(Handheld):
    def __init__(self, *args, winnable=False, **options):
        super().__init__(*args, **options)
        self.session.player.options = self.session.player.options._replace(winnable=winnable)
        self.woken = threading.Event()
        self.app.coaching.use_workers(self.woken.set)

    def keys(self, line):
        for button in line.split():
            self.app.press(Press(button.removeprefix("hold:"), button.startswith("hold:")))
            self.app.present()
        return self.state

    @property
    def process(self):
        return eventually(lambda: self.app.coaching.search.process)

    def answer(self):
        assert self.woken.wait(120)
        self.woken.clear()
        self.app.present()
        return self.state


def test_a_search_has_low_priority_shows_progress_and_any_button_cancels_it():
    handheld = RealTime(game=Game.numbered(*HARD))
    assert handheld.menu("coach.title", "coach.ask")["screen"] == "thinking"
    process = handheld.process
    eventually(lambda: os.getpriority(os.PRIO_PROCESS, process.pid) == 19)
    handheld.app.advance(handheld.app.deadline())
    handheld.app.present()
    assert handheld.view.progress > 0
    assert handheld.keys("left")["screen"] == "coach"
    assert (process.wait(30), handheld.state["assisted"]) == (-signal.SIGKILL, False)


def test_a_worker_that_dies_costs_only_its_answer():
    handheld = RealTime(game=Game.numbered(*HARD))
    handheld.menu("coach.title", "coach.ask")
    handheld.process.kill()
    assert handheld.answer()["screen"] == "unknown"
    handheld.keys("select hint")
    assert handheld.answer()["lifted"]


def test_a_worker_that_dies_undoes_nothing():
    handheld = RealTime(game=Game.numbered(*HARD))
    handheld.session.player.current.proven = True
    handheld.keys("deal")
    handheld.menu("coach.title", "coach.rewind")
    handheld.process.kill()
    assert (handheld.answer()["screen"], handheld.game.moves) == ("never", [DEAL])


def test_a_stale_answer_is_dropped():
    handheld = RealTime()
    handheld.keys("hint")
    assert handheld.woken.wait(60)
    state = handheld.keys("deal")
    assert (state["lifted"], len(state["stock"])) == (None, 40)


def test_the_next_deals_are_proven_in_the_background_and_then_nothing_runs(tmp_path):
    with closing(Store(tmp_path)) as store:
        handheld = RealTime(store=store, winnable=True)
        proven = handheld.session.player.proven
        proven[2], proven[4] = [1, 2], [2, 3]
        handheld.keys("right")
        while handheld.app.coaching.search:
            handheld.answer()
        handheld.app.save_now()
    with closing(Store(tmp_path)) as store:
        assert [len(numbers) for numbers in store.player.proven.values()] == [2, 2, 2]


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="needs /proc")
def test_no_worker_outlives_a_killed_game():
    def workers():
        for status in Path("/proc").glob("[0-9]*/stat"):
            try:
                state, parent = status.read_text().rpartition(")")[2].split()[:2]
            except OSError:
                continue
            if state != "Z":
                yield status.parent.name, int(parent)

    script = (
        "import time; from spider_device.coach import jobs, worker; "
        f"w = worker.Worker(jobs.Prove{HARD}, 600, print); time.sleep(600)"
    )
    with subprocess.Popen([sys.executable, "-c", script], env=environment()) as process:
        try:
            child = eventually(lambda: [pid for pid, parent in workers() if parent == process.pid])[
                0
            ]
            eventually(lambda: len(list(Path(f"/proc/{child}/task").iterdir())) == 2)
        finally:
            process.kill()
    eventually(lambda: child not in dict(workers()))
