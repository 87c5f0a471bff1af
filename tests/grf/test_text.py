"""Strings, between their bytes and their form in memory."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nfogen.grf.text import decode_text, encode_text
from nfogen.spec.text import CODES, control

BLUE = CODES["BLUE"].text


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("Road", b"Road"),
        (f"{BLUE}a\rb\xa9", b"\x88a\rb\xa9"),
        ("{x}", "Þ{x}".encode()),
        (f"{BLUE}Straße", "Þ\ue088Straße".encode()),
        ("Þ", "ÞÞ".encode()),
        (control(0x81, 0x01, 0xDC) + "!", b"\x81\x01\xdc!"),
        (control(0x9A, 0x03, 0x88, 0x20) + "é", "Þ\ue09a".encode() + b"\x03\x88\x20" + "é".encode()),
    ],
)
def test_both_ways(text, data):
    assert encode_text(text) == data
    assert decode_text(data) == text


def test_strings_that_the_game_reads_alike_decode_alike():
    assert decode_text(b"\x88Stra\xdfe") == decode_text("Þ\ue088Straße".encode()) == f"{BLUE}Straße"
    assert decode_text("Þ".encode() + b"\x88a") == f"{BLUE}a"


@given(st.text(st.characters(min_codepoint=0x20, exclude_categories=("Cs", "Co"))))
def test_any_text_comes_back(text):
    assert decode_text(encode_text(text)) == text
