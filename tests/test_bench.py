"""The bench runs, and the byte counts hold. Times are left to whoever runs it."""

import re


def test_the_byte_targets_hold_and_every_part_reports(cli):
    status, out, _ = cli("bench", "panels", "memory", "startup", "--quick", "--board", "gamepi20")
    step, move = re.findall(r"\(([\d.]+)%\)", out)
    assert (status, out.count("| gamepi20")) == (0, 3)
    assert 0 < float(step) <= 3
    assert 0 < float(move) <= 12
