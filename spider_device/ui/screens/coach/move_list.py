"""A reviewed game's graph with a cursor, over the list of its moves."""

from spider_device.buttons import DIRECTIONS, Press
from spider_device.ui.events import Choose, Effects, Event, Pop, Scroll, Seek, Send
from spider_device.ui.screens.coach.reviewed import ReviewedGame
from spider_device.ui.screens.coach.wording import percent
from spider_device.ui.session import Screen, Session
from spider_device.ui.views import Footer, Key, MenuView

# A long step along the graph is this share of the game.
_STRIDES = 12


def move_list(session: Session, game: ReviewedGame, turn: int, footer: Footer) -> MenuView:
    """Return the graph and the list, both at this turn. The title has the chance after it."""
    text, chances = session.text, game.found.chances
    made = min(turn, len(game.line))
    return MenuView(
        text("explore.chance", n=made, chance=percent(chances[made], text)),
        footer,
        game.rows,
        selected=turn - 1,
        status=session.status,
        graph=game.graph_at(turn),
    )


class MoveList(Screen):
    """Picks a point on the graph, and gives it to the screen beneath as a `Seek`."""

    name = "moves"
    takes_seek = True
    mid_move = False

    def __init__(self, session: Session, game: ReviewedGame, turn: int) -> None:
        super().__init__(session)
        self._game, self._turn = game, turn
        # On a pad with no up and down, holding select makes left and right take long steps.
        self._strides = session.pad.has_arrows

    @property
    def suits_shown(self) -> int:
        return self._game.suits

    def handle(self, event: Event) -> Effects:
        match event:
            case Seek(turn):
                self._go_to(turn)
            case Scroll(rows):
                self._go_to(self._turn + rows)
            case Choose(key) if chosen := self._game.turn_of_row(key):
                return [Pop(), Send(Seek(chosen))]
        return super().handle(event)

    def press(self, press: Press) -> Effects:
        button = press.button
        if self.session.is_held_for_more(press):
            self._strides = not self._strides
            return []
        if button == "select":
            return [Pop(), Send(Seek(self._turn))]
        if button not in DIRECTIONS:
            return super().press(press)
        # A finger makes its long steps on the graph itself.
        is_long = self._strides and button in ("left", "right") and not self.session.by_finger
        step = max(2, self._game.end // _STRIDES) if is_long else 1
        self._go_to(self._turn + (-step if button in ("left", "up") else step))
        return []

    def view(self) -> MenuView:
        session, key, text = self.session, self.session.key, self.session.text
        keys = [key("select", "view"), key("back", "back")]
        if session.pad.has_arrows:
            keys.append(Key("←→", text("key.jump"), button="right"))
        else:
            keys.insert(1, key("select", "step" if self._strides else "jump", hold=True))
        return move_list(session, self._game, self._turn, session.footer(*keys))

    def _go_to(self, turn: int) -> None:
        self._turn = min(max(turn, 1), self._game.end)
