"""The moments that a review names, each shown on the table."""

from collections.abc import Sequence
from functools import cached_property, partial

from spider_device.buttons import DIRECTIONS, Press
from spider_device.coach.review import Review
from spider_device.coach.sight import look_at
from spider_device.coach.verdicts import as_one
from spider_device.engine import DEAL, Table
from spider_device.engine.game import Turn
from spider_device.player.changes import Advised
from spider_device.player.played import PlayedGame
from spider_device.ui.events import Choose, Effects, Event, Hover, Pop, Scroll, Tap
from spider_device.ui.screens.coach.plan import WatchPlan
from spider_device.ui.screens.coach.summary import Listed, graph, winnable_label
from spider_device.ui.screens.coach.wording import (
    card_name,
    change,
    fault_words,
    gain_words,
    move_name,
    percent,
)
from spider_device.ui.screens.menu import Item, Menu, opens
from spider_device.ui.screens.timeline import Timeline, play_on
from spider_device.ui.session import Push, Screen, Session
from spider_device.ui.table_view import still_table
from spider_device.ui.views import (
    DASHED_ARROW,
    SOLID_ARROW,
    Arrow,
    MenuView,
    MomentHeading,
    TableView,
)


class MomentScreen(Screen):
    """One moment of a review, with its moves as arrows. Left and right go to the others."""

    name = "moment"

    def __init__(
        self,
        session: Session,
        played: PlayedGame,
        found: Review,
        moments: Sequence[Listed],
        at: int,
    ) -> None:
        super().__init__(session)
        self._played, self._found, self._moments, self._at = played, found, moments, at
        self._whole = played.to_its_end()
        self._tables, self._line = self._whole.tables, self._whole.history.turns
        # The key of a row of its menu, where that is beside the table.
        self._pointed_at = ""

    @property
    def suits_shown(self) -> int:
        return self._played.game.suits

    @property
    def row_keys(self) -> list[str]:
        """The keys of the menu behind select, whose rows a script can choose without opening it."""
        return self._menu(self.session).row_keys

    def handle(self, event: Event) -> Effects:
        if isinstance(event, Choose):
            return self._menu(self.session).handle(event)
        if isinstance(event, Hover):
            self._pointed_at = event.key
        if isinstance(event, Scroll):
            self._at = min(max(self._at + event.rows, 0), len(self._moments) - 1)
        effects = super().handle(Press("select") if isinstance(event, Tap) else event)
        return self.advice() + effects

    def advice(self) -> Effects:
        """Note the better move that is shown. In a game that goes on, it is as good as a hint."""
        why = self._listed.moment.why
        is_of_this_game = self._played.game is self.session.game
        return [Advised(self._table, why.better[0])] if why and is_of_this_game else []

    def press(self, press: Press) -> Effects:
        if press.button == "select":
            return [Push(self._menu)]
        if press.button in DIRECTIONS and len(self._moments) > 1:
            step = -1 if press.button in ("left", "up") else 1
            self._at = (self._at + step) % len(self._moments)
            return []
        return super().press(press)

    def view(self) -> TableView:
        session, text, moment = self.session, self.session.text, self._listed.moment
        if moment.why:
            view = self._mistake()
        elif moment.obvious:
            view = self._good_move()
        else:
            view = self._luck()
        keys = [session.key("select", "more"), session.key("back", "back")]
        if len(self._moments) > 1:
            keys.append(session.key("left", "previous", spare=2))
            keys.append(session.key("right", "next", spare=1))
        before, after = percent(moment.before, text), percent(moment.after, text)
        heading = MomentHeading(
            move=text("review.move", n=moment.turn),
            chances=f"{before}→{after}",
            change=change(moment.before, moment.after, text),
        )
        return view._replace(heading=heading, footer=view.footer._replace(keys=tuple(keys)))

    def beside_the_table(self) -> tuple[TableView, MenuView]:
        drawn = graph(self._whole, self._found)._replace(chosen=self._listed.marker)
        menu = self._menu(self.session)
        menu.handle(Hover(self._pointed_at))
        return self.view(), menu.view()._replace(graph=drawn)

    @property
    def _listed(self) -> Listed:
        return self._moments[self._at]

    @property
    def _table(self) -> Table:
        """The table before the moment's turn."""
        return self._tables[self._listed.moment.turn - 1]

    def _mistake(self) -> TableView:
        """Return the table before a mistake, with the move played and the better one."""
        text, table, (turn, _, _, why, _) = self.session.text, self._table, self._listed.moment
        assert why
        words = [
            DASHED_ARROW + fault_words(text, table, why),
            SOLID_ARROW + gain_words(text, table, why),
        ]
        for key, luck in (("lucky", self._found.good_luck), ("unlucky", self._found.bad_luck)):
            words += [
                text(f"review.then_{key}", change=change(each.before, each.after, text))
                for each in luck
                if each.turn == turn
            ]
        arrows = (Arrow(why.played, is_good=False), Arrow(why.better[0], is_good=True))
        return still_table(self.session, table, " ".join(words), arrows)

    def _good_move(self) -> TableView:
        """Return the table before a good move, with that move and the obvious one."""
        text, table, (turn, *_, obvious) = self.session.text, self._table, self._listed.moment
        assert obvious
        played = as_one(look_at(table), self._line[turn - 1])
        words = [
            SOLID_ARROW + text("review.well_found", move=move_name(text, table, played)),
            DASHED_ARROW
            + text("review.obvious", move=move_name(text, table, obvious, unlike=played)),
        ]
        arrows = (Arrow(obvious, is_good=False), Arrow(played, is_good=True))
        return still_table(self.session, table, " ".join(words), arrows)

    def _luck(self) -> TableView:
        """Return the table after a lucky or unlucky turn, so that the new cards are seen."""
        text, (turn, before, after, *_) = self.session.text, self._listed.moment
        table, key = self._tables[turn], f"review.{self._listed.sign}"
        values = {"before": percent(before, text), "after": percent(after, text)}
        if DEAL in self._line[turn - 1]:
            return still_table(self.session, table, text(f"{key}_deal", **values))
        hidden = zip(self._table.face_down, table.face_down, strict=True)
        column = next(at for at, (then, now) in enumerate(hidden) if now < then)
        card = card_name(self._table.columns[column][self._table.face_down[column] - 1])
        words = text(f"{key}_card", card=card, **values)
        return still_table(self.session, table, words)._replace(goal=column)

    def _menu(self, session: Session) -> "WaysOn":
        """Return the menu of what can be done from this moment."""
        moment = self._listed.moment
        better = moment.why.better if moment.why else ()
        title = self._listed.row(session.text).label
        return WaysOn(session, self._played, moment.turn - 1, title, better)


class WaysOn(Menu):
    """What can be done from one position of a reviewed game."""

    name = "moment"
    title_key = "review.title"

    def __init__(
        self, session: Session, played: PlayedGame, turns: int, title: str, better: Turn = ()
    ) -> None:
        super().__init__(session)
        self._played, self._turns, self._title, self._better = played, turns, title, better

    @property
    def suits_shown(self) -> int:
        return self._played.game.suits

    @cached_property
    def _table(self) -> Table:
        return self._played.to_its_end().tables[self._turns]

    def items(self) -> list[Item]:
        played, turns = self._played, self._turns
        items = [
            self.item("again", "review.again", partial(play_on, self.session, played, turns)),
            self.item("look", "menu.timeline", opens(Timeline, played=played, turns=turns)),
        ]
        if self._better:
            items.insert(0, self.item("plan", "review.watch", self._watch))
        return items

    def view(self) -> MenuView:
        return super().view()._replace(title=self._title)

    def beside_the_table(self) -> tuple[TableView, MenuView]:
        menu = self.view()
        return still_table(self.session, self._table, "")._replace(footer=menu.footer), menu

    def _watch(self) -> Effects:
        table, suits = self._table, self.suits_shown
        return opens(WatchPlan, table=table, suits=suits, plan=self._better, then=[Pop()])()


class LastWinnable(WaysOn):
    """The last position that the solver could win. It is `sure` if all later ones are lost."""

    def __init__(self, session: Session, played: PlayedGame, turns: int, sure: bool) -> None:
        super().__init__(session, played, turns, winnable_label(turns, played.game, session.text))
        if turns == len(played.game.history.turns):
            self.body_key = "review.winnable_still_body"
        else:
            self.body_key = "review.winnable_body" if sure else "review.winnable_perhaps_body"
