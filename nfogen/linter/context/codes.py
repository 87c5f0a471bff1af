"""The codes of a string that print values."""

import re

from nfogen.spec.text import CHOICE, CHOICE_DEFAULT, CHOICE_END, CODES

_PUSH = CODES["PUSH_WORD"].text
_WITHOUT_SIZE = ("BYTE_S", "BYTE_HEX", "QWORD_HEX", "CURRENCY_QWORD")
_NAMES = {code.text: word for word, code in CODES.items() if (code.size or word in _WITHOUT_SIZE) and word != "SKIP"}
_CODE = re.compile("|".join(_NAMES))
_OTHER_CHOICES = re.compile(f"(?s){CHOICE}.*?(?={CHOICE_DEFAULT}|{CHOICE_END})")


def value_codes(text: str) -> list[str]:
    """The names of the codes that want a value from outside, in order. Empty if the string pushes its own values."""
    if _PUSH in text or not _CODE.search(text):
        return []
    return [_NAMES[each] for each in _CODE.findall(_OTHER_CHOICES.sub("", text)) or _CODE.findall(text)[:1]]
