"""Which search runs when, and for how long. The test gives the replies."""

from datetime import date

import pytest

from spider_device.coach.jobs import Prove, Solve
from spider_device.coach.replies import Answered, BrokeOff, Reported
from spider_device.coach.solver import Solution
from spider_device.engine import Game, Move
from spider_device.player.changes import Advised, Helped, SetOption
from spider_device.player.dealing import Kind
from spider_device.player.options import Level
from spider_device.sound.sounds import Sound
from spider_device.ui import events
from spider_device.ui.events import Search, Shown, Waited
from tests.model.driver import ScriptedSearcher
from tests.rigs.helpers import Handheld, case, won_game

QUESTION = Solve(Game.numbered(1, 7).table)
WON, UNKNOWN = Answered(Solution("won")), Answered(Solution("unknown"))


class Asked(Handheld):
    def __init__(self, board="gamepi20", game=None, real_time=True, **options):
        self.searcher = ScriptedSearcher()
        self.searcher.close = lambda: None
        wake = (lambda: None) if real_time else None
        super().__init__(board, game, options=options, searcher=self.searcher, wake=wake)

    @property
    def running(self):
        """The job and its seconds, once the searches have been looked at."""
        self.app.present()
        task = self.app.searches.running
        assert task in (None, self.searcher.task)
        return task and task[:2]

    def reply(self, reply):
        """Gives the event that the screen is to get."""
        self.app.present()
        self.searcher.task.replies.append(reply)
        return self.app.searches.next_event(self.app.idle.now)


def test_three_deals_are_proven_for_the_suits_in_play_and_then_for_the_others():
    asked, suit_counts = Asked(game=Game.numbered(2, 1)), []
    while running := asked.running:
        fresh = asked.player.deals.fresh
        assert running == (Prove(running[0].suits, fresh, Level.ANY, "house"), 600)
        suit_counts.append(running[0].suits)
        assert asked.reply(WON) is None
        assert asked.player.deals.ready[Kind(suit_counts[-1])][-1] == fresh
    assert suit_counts == [2] * 3 + [1] * 3 + [4] * 3


def test_a_level_is_graded_only_for_the_suits_in_play_under_the_rule_in_force():
    asked = Asked(level=Level.HARD, rules="classic", winnable=False)
    for reply in (UNKNOWN, WON, WON, WON):
        assert asked.running[0] == Prove(4, asked.player.deals.fresh, Level.HARD, "classic")
        asked.reply(reply)
    assert asked.running is None
    assert list(asked.player.deals.ready) == [Kind(4, Level.HARD, "classic")]


def test_no_deal_is_proven_for_a_script_or_for_a_player_who_takes_any():
    assert (Asked(real_time=False).running, Asked(winnable=False).running) == (None, None)


@pytest.mark.parametrize(("real_time", "seconds"), [(True, 30), (False, 0.5)])
@pytest.mark.parametrize("result", ["won", "unknown"])
def test_a_finish_is_looked_for_first_and_once(real_time, seconds, result):
    asked = Asked(game=case("one-move-left"), real_time=real_time)
    table = asked.game.table
    assert asked.running == (Solve(table), seconds)
    assert isinstance(asked.reply(Answered(Solution(result, (Move(1, 0, 1),)))), Shown)
    assert asked.session.findings.can_finish(table) == (result == "won")
    assert not asked.running or isinstance(asked.running[0], Prove)


def test_no_finish_is_looked_for_along_a_known_win():
    asked = Asked(game=case("one-move-left"), winnable=False)
    asked.session.findings.remember_win(asked.game.table, [Move(1, 0, 1)])
    assert asked.running is None


@pytest.mark.parametrize(("real_time", "seconds"), [(True, 120), (False, 3)])
@pytest.mark.parametrize("reply", [WON, UNKNOWN])
def test_a_days_deal_is_tried_once_and_marked_only_if_it_is_won(real_time, seconds, reply):
    asked = Asked(game=Game.numbered(2, 20260301, "classic"), real_time=real_time, winnable=False)
    asked.mark(daily=True)
    assert asked.running == (Prove(2, 20260301, rules="classic"), seconds)
    assert isinstance(asked.reply(reply), Shown) == (reply is WON)
    assert (asked.player.current.proven, asked.running) == (reply is WON, None)
    assert asked.session.findings.daily == {(2, 20260301, "classic"): reply is WON}


@pytest.mark.parametrize("real_time", [True, False])
def test_todays_deal_is_proven_while_a_menu_offers_it_but_not_for_a_script(real_time):
    asked = Asked(real_time=real_time, winnable=False)
    asked.set_date(date(2026, 5, 6))
    assert asked.running is None
    asked.menu("new")
    assert asked.running == ((Prove(4, 20260506), 120) if real_time else None)


@pytest.mark.parametrize(("real_time", "seconds"), [(True, 60), (False, 10)])
def test_a_question_goes_first_and_gets_every_reply(real_time, seconds):
    asked = Asked(real_time=real_time)
    chore = asked.running
    asked.app.carry_out([Search(QUESTION)])
    assert asked.running == (QUESTION, seconds)
    for reply in (Reported(Solution("unknown")), UNKNOWN):
        assert asked.running[0] == QUESTION
        assert asked.reply(reply) is reply
    assert asked.running == chore


def test_asking_the_same_again_lets_the_search_go_on_and_another_replaces_it():
    asked, tasks = Asked(), []
    for job in (QUESTION, QUESTION, Solve(asked.game.table)):
        asked.app.carry_out([Search(job)])
        assert asked.running[0] == job
        tasks.append(asked.searcher.task)
    assert tasks[0] is tasks[1]


@pytest.mark.parametrize(("board", "step"), [("gamepi20", 0.5), ("epaper-2.7", 6)])
def test_the_screen_is_told_how_much_of_its_time_a_question_has_taken(board, step):
    asked = Asked(board, winnable=False)
    searches = asked.app.searches
    asked.app.advance(10)
    asked.app.carry_out([Search(QUESTION)])
    assert asked.app.deadline() == 10.5
    assert [searches.next_event(now) for now in (10.49, 10.5)] == [None, Waited(0.5 / 60)]
    assert searches.deadline() == 10.5 + step
    assert searches.next_event(10.5 + step) == Waited((0.5 + step) / 60)
    asked.app.carry_out([events.StopSearch()])
    assert (searches.deadline(), asked.running) == (None, None)


def test_only_an_effect_that_leaves_the_table_as_it_is_lets_a_question_go_on():
    asked = Asked(winnable=False)
    table = asked.game.table
    harmless = [Sound.PUT, events.ShowBattery(None), Advised(table, "deal"), events.Say("")]
    asked.app.carry_out([Search(QUESTION), *harmless, Helped(asked.game, table)])
    assert asked.running[0] == QUESTION
    asked.app.carry_out([SetOption("brightness", 50)])
    assert asked.running is None


def test_after_three_broken_searches_in_a_row_only_questions_run_until_one_is_answered():
    asked = Asked()
    for reply in (BrokeOff(), BrokeOff(), UNKNOWN, BrokeOff(), BrokeOff(), BrokeOff()):
        assert asked.running
        asked.reply(reply)
    assert asked.running is None
    asked.app.carry_out([Search(QUESTION)])
    asked.reply(UNKNOWN)
    assert isinstance(asked.running[0], Prove)


def test_a_chore_is_not_begun_again_by_a_press_or_ended_by_a_report():
    asked = Asked(game=Game(won_game(1).start, 1))
    task = asked.searcher.task
    asked.keys("right deal")
    assert asked.reply(Reported(Solution("unknown"))) is None
    assert asked.searcher.task is task
