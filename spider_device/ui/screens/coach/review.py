"""The review of a game: the graph of its chances, and the list of its turning points."""

from functools import partial

from spider_device.buttons import Press
from spider_device.coach.jobs import Rewind, Winnable
from spider_device.coach.replies import Answered, BrokeOff, Reported
from spider_device.coach.review import Review
from spider_device.player.changes import Helped
from spider_device.player.played import PlayedGame
from spider_device.player.stored import StoredGame
from spider_device.ui.events import Effects, Event, Open, Pop, Search, Seek, Shown, Tap, say
from spider_device.ui.reviews import review_job, stored_review
from spider_device.ui.screens.coach.moments import MomentScreen, Page
from spider_device.ui.screens.coach.move_list import MoveList
from spider_device.ui.screens.coach.retry import FindBetter
from spider_device.ui.screens.coach.reviewed import ReviewedGame
from spider_device.ui.screens.coach.skills import GameSkills
from spider_device.ui.screens.coach.summary import (
    Listed,
    accuracy_row,
    graph,
    listed,
    winnable_label,
)
from spider_device.ui.screens.coach.ways_on import LastWinnable
from spider_device.ui.screens.menu import Confirm, Item, Menu, Message, opens
from spider_device.ui.session import Push, Session
from spider_device.ui.table_view import still_table
from spider_device.ui.views import Footer, MenuView, Sign, TableView

# The review's search for the last winnable table gets this share of a question's usual time.
SOLVER_SHARE = 0.2
# E-ink shows the graph fill in so many steps.
_STEPS_ON_EINK = 3


class ReviewScreen(Menu):
    """A game's review, which fills in while the coach goes over the game, and then the solver."""

    name = "review"
    title_key = "review.title"

    def __init__(self, session: Session, played: PlayedGame | None = None) -> None:
        super().__init__(session)
        self._played = played = played or session.player.current
        # With the undone turns, so that going back to one mistake hides no other.
        self._game = played.to_its_end()
        self.found, self.is_whole = Review(), False
        self._reviewed = ReviewedGame(played, self.found, session.text)
        self.winnable: Winnable | None = None
        self._solver_is_done = False
        # In a game that goes on, looking at the hidden cards makes a win assisted.
        is_over = played.game.won or played.game is not session.game
        self._may_peek = is_over or played.assisted
        if stored := stored_review(session.player, played):
            self._take_whole(stored)

    def handle(self, event: Event) -> Effects:
        match event:
            case Shown():
                return self._go_on()
            case Reported(Review() as found):
                if self._is_worth_drawing(found):
                    self.found = Review(found.chances)
            case Answered(Review() as found):
                self._take_whole(found)
                return self._go_on()
            case Reported(Winnable() as found) | Answered(Winnable() as found):
                self._solver_is_done = isinstance(event, Answered)
                if self._solver_is_done or not self.session.device.eink:
                    self.winnable = found
                    return [Helped(self._played.game, self._game.tables[found.turns])]
            case BrokeOff():
                return [Pop(), *say("hint.failed")]
            case Press() | Tap() | Seek() if not self.is_whole:
                return [Pop()]
            case Seek(turn):
                return self._step_from(turn)
            case _:
                effects = super().handle(event)
                beside = self._highlighted() if self.session.device.is_desktop else None
                return beside.advice() + effects if beside else effects
        return []

    def items(self) -> list[Item]:
        text, found, items = self.session.text, self.found, []
        if found.accuracy is not None:
            row = accuracy_row(found.accuracy, text)
            explain = opens(Message, title_key="review.accuracy", body_key="review.accuracy_body")
            items.append(Item(row.key, row.label, explain, row.value))
        if self._reviewed.line:
            items.append(self.item("moves", "explore.moves", partial(self._step_from, 1)))
        if self._reviewed.line and not self.session.device.is_desktop:
            pick = opens(MoveList, game=self._reviewed, turn=1)
            items.append(self.item("graph", "explore.graph", pick))
        if found.mistakes:
            learn = opens(FindBetter, game=self._game, mistakes=found.mistakes)
            items.append(self.item("learn", "retry.title", learn))
        else:
            key = "review.only_slips" if self._reviewed.slips else "review.no_mistake"
            items.append(Item("no_mistake", text(key)))
        for each in listed(found):
            row = each.row(text)
            items.append(
                Item(row.key, row.label, partial(self._show, each), row.value, sign=row.sign)
            )
        if slips := [Page(turn) for turn in self._reviewed.slips]:
            show = opens(MomentScreen, game=self._reviewed, page=slips[0], tour=slips)
            items.append(Item("slips", text("explore.slips"), show, str(len(slips))))
        if any(skill.tested for skill in found.skills.values()):
            skills = opens(GameSkills, skills=found.skills)
            items.append(self.item("skills", "habit.title", skills))
        if not self._game.won:
            items.append(self._winnable_item())
        return items

    def view(self) -> MenuView:
        session, game, text = self.session, self._game, self.session.text
        if not self.is_whole:
            footer = Footer(notice=text("review.working_short"))
            drawn = graph(game, self.found)._replace(can_seek=False)
            return MenuView(text(self.title_key), footer, status=session.status, graph=drawn)
        view, drawn = super().view(), graph(game, self.found, self._winnable_turns)
        key = view.rows[view.selected].key
        chosen = next((each.marker for each in listed(self.found) if each.key == key), None)
        return view._replace(graph=drawn._replace(chosen=chosen))

    def beside_the_table(self) -> tuple[TableView, MenuView]:
        """Return the list, and the table at the highlighted moment or else at the game's end."""
        menu, moment = self.view(), self._highlighted()
        table = moment.view() if moment else still_table(self.session, self._game.table, "")
        return table._replace(footer=menu.footer), menu

    def _highlighted(self) -> MomentScreen | None:
        """Return the screen of the moment whose row is highlighted, if it is a moment's row."""
        chosen = next((each for each in listed(self.found) if each.key == self.selected), None)
        return MomentScreen(self.session, self._reviewed, _page(chosen)) if chosen else None

    @property
    def phase(self) -> bool:
        return self.is_whole

    @property
    def suits_shown(self) -> int:
        return self._game.suits

    def _show(self, chosen: Listed) -> Effects:
        """Open a moment: a mistake among the mistakes, and any other among the others."""
        is_mistake = chosen.sign is Sign.MISTAKE
        tour = [_page(e) for e in listed(self.found) if (e.sign is Sign.MISTAKE) == is_mistake]
        return opens(MomentScreen, game=self._reviewed, page=_page(chosen), tour=tour)()

    def _step_from(self, turn: int) -> Effects:
        """Open the table at a turn, to go through the game move by move."""
        return opens(MomentScreen, game=self._reviewed, page=Page(max(turn, 1)))()

    def _take_whole(self, found: Review) -> None:
        self.found, self.is_whole = found, True
        self._reviewed = ReviewedGame(self._played, found, self.session.text)
        self.selected = "learn" if found.mistakes else "moves"

    def _is_worth_drawing(self, found: Review) -> bool:
        """Whether to show the graph as far as this. E-ink waits until it has grown by a step."""
        new_turns = len(found.chances) - len(self.found.chances)
        is_a_step = new_turns * _STEPS_ON_EINK > self._game.history.played
        return is_a_step or not self.session.device.eink

    def _go_on(self) -> Effects:
        """Start the search that is due, or go on with it."""
        game = self._game
        if not self.is_whole:
            return [Search(review_job(self._played))]
        wanted = self._may_peek and not (self._solver_is_done or game.won)
        return [Search(Rewind(game.tables, SOLVER_SHARE))] if wanted else []

    @property
    def _winnable_turns(self) -> int | None:
        """After how many turns the game was last winnable, if that is known."""
        found = self.winnable
        # The start of a proven deal is winnable, even if this search had no time to show it.
        return found.turns if found and (found.solution or self._played.proven) else None

    def _winnable_item(self) -> Item:
        """Return the row on the last winnable table: an offer to look, a wait, or the answer."""
        text, turns = self.session.text, self._winnable_turns
        if not self._may_peek:
            confirm = opens(Confirm, topic="assist", action=self._allow_peeking)
            return Item("winnable", text("review.find_winnable"), confirm)
        if turns is None:
            key = "review.never" if self._solver_is_done else "review.solving"
            return Item("winnable", text(key))
        label = winnable_label(turns, self._game, text)
        sure = self._solver_is_done and not (self.winnable and self.winnable.in_doubt)
        choose = opens(LastWinnable, game=self._reviewed, turns=turns, sure=sure)
        return Item("winnable", label, choose, "" if self._solver_is_done else "…")

    def _allow_peeking(self) -> Effects:
        self._may_peek = True
        return [Pop()]


def _page(listed: Listed) -> Page:
    return Page(listed.moment.turn, is_luck=listed.sign in (Sign.BAD_LUCK, Sign.GOOD_LUCK))


def review_ended(game: StoredGame) -> Effects:
    """Open the review of one of the recent games."""
    return [Open(game, lambda played: [Push(partial(ReviewScreen, played=played))])]
