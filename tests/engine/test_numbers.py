"""A deal's number as people write it, in a record and on the command line alike."""

import json

import pytest

from spider_device.engine import RecordError, read_record

LONG = 12345678901234567890


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("1234-5678-9012-3456-7890", LONG),
        ("#1234-5678-9012-3456-7890", LONG),
        (" # 1234-5678-9012-3456-7890\n", LONG),
        ("#12345678901234567890", LONG),
        ("0000-0000-0000-0012-3456", 123456),
        ("9999-9999-9999-9999-9999", 10**20 - 1),
        ("# 00001", 1),
    ],
)
def test_a_number_is_read_as_meant(cli, typed, number):
    assert read_record({"suits": 4, "number": typed}).number == number
    assert json.loads(cli("deal", "--suits", 4, "--number", typed)[1])["number"] == number


@pytest.mark.parametrize(
    "typed",
    [
        *("-5", "#-5", "-1234-5678", "0", "0000-0000", "1-0000-0000-0000-0000-0000"),
        *("", "#", "-", "12-", "12--34", "12#34", "12 - 34", "1_000", "1.5", "ms12345", "²"),
        pytest.param("9" * 5000, id="endless"),
    ],
)
def test_what_is_no_deal_number_is_refused(refused, typed):
    with pytest.raises(RecordError, match=f"whole number from 1 to {10**20 - 1}"):
        read_record({"suits": 4, "number": typed})
    said = refused("deal", "--suits", 4, f"--number={typed}")
    assert f"whole number from 1 to {10**20 - 1}" in said
