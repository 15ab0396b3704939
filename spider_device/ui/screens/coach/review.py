"""The review of a game, and the moments that it names."""

from functools import partial

from spider_device.buttons import Press
from spider_device.coach.jobs import Answered, BrokeOff, Reported, ReviewGame, Rewind, Winnable
from spider_device.coach.review import Drop, Review
from spider_device.engine import DEAL, Game
from spider_device.player.changes import Helped
from spider_device.player.played import PlayedGame
from spider_device.player.stored import StoredGame
from spider_device.text import Text
from spider_device.ui.events import Effects, Event, Open, Pop, Push, Search, Shown, Tap, say
from spider_device.ui.screens.coach.hints import WatchPlan
from spider_device.ui.screens.menu import Confirm, Item, Menu, opens
from spider_device.ui.screens.timeline import Timeline, play_on
from spider_device.ui.session import Session
from spider_device.ui.views import Footer, Graph, MenuView, Row

# Of the time that a question to the solver gets.
SOLVER_SHARE = 0.2
# E-ink shows the graph fill in so many steps.
_STEPS_ON_EINK = 3
# Of the chance of winning. A player would take less for fussing.
_LEAST_COST = 0.015


class ReviewScreen(Menu):
    name = "review"
    title_key = "review.title"

    def __init__(self, session: Session, played: PlayedGame | None = None) -> None:
        super().__init__(session)
        self._played = played = played or session.player.current
        self._game = played.to_its_end()
        self.found, self.is_whole = Review(), False
        self.winnable: Winnable | None = None
        self._solver_is_done = False
        # In a game that goes on, looking at the hidden cards makes a win assisted.
        is_over = played.game.won or played.game is not session.game
        self._may_peek = is_over or played.assisted

    def handle(self, event: Event) -> Effects:
        match event:
            case Shown():
                return self._go_on()
            case Reported(Review() as found):
                steps = _STEPS_ON_EINK * (len(found.chances) - len(self.found.chances))
                if not self.session.device.eink or steps > self._game.history.played:
                    self.found = Review(found.chances)
            case Answered(Review() as found):
                self.found, self.is_whole, self.selected = found, True, ""
                return self._go_on()
            case Reported(Winnable() as found) | Answered(Winnable() as found):
                self._solver_is_done = isinstance(event, Answered)
                if self._solver_is_done or not self.session.device.eink:
                    self.winnable = found
                    return [Helped(self._played.game, self._game.tables[found.turns])]
            case BrokeOff():
                return [Pop(), *say("hint.failed")]
            case Press() | Tap() if not self.is_whole:
                return [Pop()]
            case _:
                return super().handle(event)
        return []

    def items(self) -> list[Item]:
        text, items = self.session.text, []
        for row, drop in moments(self._game, self.found, text):
            choose = opens(Moment, played=self._played, drop=drop)
            items.append(Item(row.key, row.label, choose, row.value))
        if not _worth_naming(self.found):
            items.insert(0, Item("no_mistake", text("review.no_mistake")))
        if not self._game.won:
            items.append(self._winnable_item())
        return items

    def view(self) -> MenuView:
        session, game, text = self.session, self._game, self.session.text
        if not self.is_whole:
            footer = Footer(notice=text("review.working_short"))
            drawn = graph(game, self.found)
            return MenuView(text(self.title_key), footer, status=session.status, graph=drawn)
        view, turns = super().view(), self._winnable_turns
        points = {row.key: drop.turn for row, drop in moments(game, self.found, text)}
        chosen = (points | {"winnable": turns}).get(view.rows[view.selected].key)
        return view._replace(graph=graph(game, self.found, turns)._replace(chosen=chosen))

    def _go_on(self) -> Effects:
        game = self._game
        if not self.is_whole:
            line, turns = game.history
            return [Search(ReviewGame(game.start, line[:turns]))]
        wanted = self._may_peek and not (self._solver_is_done or game.won)
        return [Search(Rewind(game.tables, SOLVER_SHARE))] if wanted else []

    @property
    def _winnable_turns(self) -> int | None:
        found = self.winnable
        # The start of a proven deal is winnable, even if this search had no time to show it.
        return found.turns if found and (found.solution or self._played.proven) else None

    def _winnable_item(self) -> Item:
        text, turns = self.session.text, self._winnable_turns
        if not self._may_peek:
            confirm = opens(Confirm, topic="assist", action=self._allow_peeking)
            return Item("winnable", text("review.find_winnable"), confirm)
        if turns is None:
            key = "review.never" if self._solver_is_done else "review.solving"
            return Item("winnable", text(key))
        label = winnable_label(turns, text)
        sure = self._solver_is_done and not (self.winnable and self.winnable.in_doubt)
        choose = opens(LastWinnable, played=self._played, turns=turns, sure=sure)
        return Item("winnable", label, choose, "" if self._solver_is_done else "…")

    def _allow_peeking(self) -> Effects:
        self._may_peek = True
        return [Pop()]


class _Position(Menu):
    """One position of a reviewed game, to look at or to play on from."""

    name = "moment"

    def __init__(self, session: Session, played: PlayedGame, turns: int) -> None:
        super().__init__(session)
        self._played, self._turns, self._game = played, turns, played.to_its_end()

    def items(self) -> list[Item]:
        played, turns = self._played, self._turns
        return [
            self.item("again", "review.again", partial(play_on, self.session, played, turns)),
            self.item("look", "stuck.look", opens(Timeline, played=played, turns=turns)),
        ]


class LastWinnable(_Position):
    title_key = "review.winnable"

    def __init__(self, session: Session, played: PlayedGame, turns: int, sure: bool) -> None:
        super().__init__(session, played, turns)
        self.body_key = "review.winnable_body" if sure else "review.winnable_perhaps_body"

    def view(self) -> MenuView:
        return super().view()._replace(title=winnable_label(self._turns, self.session.text))


class Moment(_Position):
    """A mistake or a piece of bad luck."""

    def __init__(self, session: Session, played: PlayedGame, drop: Drop) -> None:
        super().__init__(session, played, drop.turn - 1)
        self._drop = drop
        self.title_key = _name(self._game, drop)

    def items(self) -> list[Item]:
        game, better = self._game, self._drop.better
        watch = opens(WatchPlan, table=game.tables[self._turns], hint=better, then=[Pop()])
        return [self.item("plan", "review.watch", watch)] * bool(better) + super().items()

    def view(self) -> MenuView:
        text, (turn, cost, left, better) = self.session.text, self._drop
        shares = {
            "before": _share(round(left, 2) + round(cost, 2), text),
            "after": _share(left, text),
        }
        if better:
            reason = "review.deal" if better.move == DEAL else f"hint.{better.reason}"
            plan = text(reason, n=len(better.plan)).lower()
            body = text(f"{self.title_key}_body", plan=plan, **shares)
        else:
            body = text(f"{self.title_key}_body", **shares)
        return super().view()._replace(title=text(self.title_key, n=turn), body=body)


def review_ended(game: StoredGame) -> Effects:
    return [Open(game, lambda played: [Push(partial(ReviewScreen, played=played))])]


def moments(game: Game, found: Review, text: Text) -> list[tuple[Row, Drop]]:
    """The mistakes, and the worst luck."""
    named = {f"mistake_{place}": drop for place, drop in enumerate(_worth_naming(found), 1)}
    if found.bad_luck:
        named["luck"] = found.bad_luck[0]
    return [
        (Row(text(_name(game, drop), n=drop.turn), "-" + _share(drop.cost, text), key), drop)
        for key, drop in named.items()
    ]


def winnable_label(turns: int, text: Text) -> str:
    return text("review.winnable" if turns else "review.winnable_start", n=turns)


def graph(game: Game, found: Review, winnable: int | None = None) -> Graph:
    line, turns = game.history
    return Graph(
        turns,
        found.chances,
        deals=tuple(number for number, turn in enumerate(line[:turns], 1) if DEAL in turn),
        mistakes=tuple((drop.turn, drop.left) for drop in _worth_naming(found)),
        bad_luck=tuple(drop.turn for drop in found.bad_luck[:3]),
        winnable=winnable,
    )


def _share(chance: float, text: Text) -> str:
    return text("options.percent", n=round(100 * chance))


def _worth_naming(found: Review) -> list[Drop]:
    return [drop for drop in found.mistakes if drop.cost >= _LEAST_COST]


def _name(game: Game, drop: Drop) -> str:
    """As a text key."""
    did = "deal" if DEAL in game.history.turns[drop.turn - 1] else "move"
    return f"review.{'mistaken' if drop.better else 'unlucky'}_{did}"
