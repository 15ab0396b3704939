"""The table as it is shown, and what its footer says the buttons do."""

from spider_device.text import clock
from spider_device.ui import advice
from spider_device.ui.hand import moves_from
from spider_device.ui.session import Session
from spider_device.ui.views import STOCK, Footer, Key, TableView


def table_view(session: Session, footer: Footer) -> TableView:
    game, hand, text = session.game, session.hand, session.text
    stacks = session.player.options.stacks
    moves = moves_from(game.table, hand.column, stacks) if hand.column != STOCK else []
    minutes = text("table.minutes", n=int(game.seconds) // 60)
    return TableView(
        table=game.table,
        cursor=hand.cursor,
        lifted=hand.lifted,
        targets=tuple(move.target for move in moves),
        score=text("table.points", n=game.score(session.player.options.scoring)),
        time=minutes if session.device.eink else clock(game.seconds),
        footer=footer,
        status=session.status,
    )


def table_footer(session: Session, *, chooses_count: bool) -> Footer:
    hand, pad, key = session.hand, session.pad, session.key
    if hand.viewing:
        return session.footer(key("back", "close"))
    if hand.lifted:
        keys = [key("select", "put"), key("back", "put_back")]
        if chooses_count and pad.has_arrows:
            keys.append(Key("↑↓", session.text("key.count")))
        elif chooses_count:
            keys.insert(1, key("select", "count", hold=True))
        return session.footer(*keys)
    finish = advice.can_finish(session)
    menu = "finish" if finish else "menu"
    keys = [key("select", "deal" if hand.column == STOCK else "lift")]
    if "hint" not in pad and not finish:
        keys.append(key("select", "hint", hold=True, spare=3))
    if pad.has_arrows and session.player.options.quick and hand.column != STOCK:
        keys.append(key("down", "quick", spare=4))
    keys.append(key("back", "undo"))
    if "menu" not in pad:
        keys.append(key("back", menu, hold=True))
    if "deal" in pad and session.game.table.stock and hand.column != STOCK:
        keys.append(key("deal", "deal", spare=1))
    if "hint" in pad:
        keys.append(key("hint", "hint", spare=2))
    if "menu" in pad:
        keys.append(key("menu", menu))
    can_view = pad.has_arrows and hand.column != STOCK
    if can_view and session.device.hides_cards(session.game.table, hand.column):
        keys.append(Key("↑", session.text("key.view"), spare=1))
    return session.footer(*keys)
