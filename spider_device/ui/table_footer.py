"""What the footer says the buttons do at the table."""

from spider_device.ui.session import Session
from spider_device.ui.views import STOCK, Footer, Key

_EXTRAS = (("deal", 1), ("hint", 2), ("menu", 0))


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
    keys = [key("select", "deal" if hand.column == STOCK else "lift")]
    if "hint" not in pad:
        keys.append(key("select", "hint", hold=True, spare=3))
    keys.append(key("back", "undo"))
    if "menu" not in pad:
        keys.append(key("back", "menu", hold=True))
    keys += [key(name, name, spare=spare) for name, spare in _EXTRAS if name in pad]
    can_view = pad.has_arrows and hand.column != STOCK
    if can_view and session.device.hides_cards(session.game.table, hand.column):
        keys.append(Key("↑", session.text("key.view"), spare=1))
    return session.footer(*keys)
