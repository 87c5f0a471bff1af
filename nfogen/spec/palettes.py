"""The game's two palettes. Index 0 is transparent, and 255 is pure white."""

from math import dist

DOS, WINDOWS, ANY = "D", "W", "A"  # As Action 14 names them.
PALETTE_NAMES = {DOS: "DOS", WINDOWS: "Windows"}
PURE_WHITE = 0xFF
ANIMATED = {DOS: range(0xE3, 0xFF), WINDOWS: range(0xD9, 0xF5)}
UNUSED_IN_DOS = range(0xD7, 0xE3)

_DOS = bytes.fromhex("""
    0000ff 101010 202020 303030 404040 505050 646464 747474 848484 949494 a8a8a8 b8b8b8 c8c8c8 d8d8d8 e8e8e8 fcfcfc
    343c48 444c5c 586070 6c7484 848c98 9ca0ac b0b8c4 ccd0dc 302c04 403c0c 504c14 605c1c 787840 949464 b0b084 cccca8
    482c04 583c14 68502c 7c6848 98845c b8a078 d4bc94 f4dcb0 400004 580410 701020 882034 a0384c bc546c cc687c dc8490
    ec9ca4 fcbcc0 fcd000 fce83c fcfc80 4c2800 603c08 74581c 887438 9c8850 b09c6c c4b488 441800 602c04 804408 9c6010
    b87818 d49c20 e8b810 fcd400 fcf880 fcfcc0 200400 401408 541c10 6c2c1c 803828 944838 a85c4c b86c58 c4806c d49480
    083400 104000 205004 306004 40700c 548414 68941c 80a82c 1c3418 2c4420 3c5830 50683c 687c4c 80945c 98b06c b4cc7c
    103418 20482c 386048 4c7458 60886c 78a488 98c0a8 b8dcc8 201800 381c00 482804 58340c 684018 7c542c 8c6c40 a08058
    4c2810 603418 744428 885438 a46040 b87050 cc8060 d49470 e0a880 ecbc94 501c04 642814 783828 8c4c40 a06460 b88888
    242844 303454 404064 505074 646488 8484a4 acacc0 d4d4e0 281470 402c90 5840ac 684cc4 7858e0 8c68fc a088fc bca8fc
    00186c 002484 0034a0 0048b8 0060d4 1878dc 3890e8 58a8f0 80c4fc bce0fc 104060 18506c 286078 347084 508ca0 74acc0
    9cccdc ccf0fc ac3434 d43434 fc3434 fc6458 fc907c fcb8a0 fcd8c8 fcf4ec 481470 5c2c8c 7044a8 8c64c4 a888e0 c8b0f8
    d0b8ff e8d0fc 3c0000 5c0000 800000 a00000 c40000 e00000 fc0000 fc5000 fc6c00 fc8800 fca400 fcc000 fcdc00 fcfc00
    cc8808 e49004 fc9c00 fcb030 fcc464 fcd898 081858 0c2468 14347c 1c448c 285ca4 3878bc 4898d8 64ace0 5c9c34 6cb040
    7cc84c 90e05c e0f4fc c8ecf8 b4dcec 84bcd8 5898ac f400f4 f500f5 f600f6 f700f7 f800f8 f900f9 fa00fa fb00fb fc00fc
    fd00fd fe00fe ff00ff 4c1808 6c2c18 904834 b06c54 d2927e fc3c00 fc5400 fc6800 fc7c00 fc9400 fcac00 fcc400 400000
    ff0000 303000 404000 505000 ffff00 204470 244874 284c78 2c507c 305480 486490 6484a8 d8f4fc 6080a4 44608c ffffff
""")

# The Windows palette leaves its ends to the system, and keeps these DOS colours elsewhere.
_MOVED = {1: 215, 2: 216, 3: 136, 4: 88, 5: 106, 6: 32, 7: 33, 8: 40, 9: 245} | {245 + n: 217 + n for n in range(10)}
_SYSTEM = (*range(1, 10), *range(246, 255))
_NEAREST_IN_WINDOWS = {32: 53, 33: 54, 40: 178, 88: 96, 106: 53, 136: 170} | {218 + n: 246 + n for n in range(9)}
_TOYLAND_WATER = "1c6c7c 207080 247484 287888 2c7c8c 5ca4b8 74b4c4 d8f4fc 70b0c0 58a0b4"


def _table(changes: dict[int, int]) -> bytes:
    return bytes(changes.get(index, index) for index in range(256))


def _repainted(palette: bytes, colours: dict[int, bytes]) -> bytes:
    return b"".join(colours.get(index, palette[3 * index : 3 * index + 3]) for index in range(256))


def _toyland(first: int) -> dict[int, bytes]:
    return {first + n: bytes.fromhex(colour) for n, colour in enumerate(_TOYLAND_WATER.split())}


DOS_TO_WINDOWS = _table(_MOVED | _NEAREST_IN_WINDOWS)
# The game also reorders five animated colours, and maps the upper system entries to unused pinks.
WINDOWS_TO_DOS = _table(
    {windows: dos for dos, windows in _MOVED.items()}
    | {227: 229, 228: 230, 229: 231, 230: 227, 231: 228}
    | {246 + n: 218 + n for n in range(9)}
)

_WINDOWS = _repainted(
    _DOS,
    {windows: _DOS[3 * dos : 3 * dos + 3] for dos, windows in _MOVED.items()}
    | {index: bytes((0xEE + n, 0, 0xEE + n)) for n, index in enumerate(_SYSTEM[:-1])}
    | {_SYSTEM[-1]: b"\xff\x00\xff"},
)
COLOURS = {DOS: _DOS, WINDOWS: _WINDOWS}
TOYLAND_COLOURS = {
    DOS: _repainted(_DOS, _toyland(245)),
    WINDOWS: _repainted(_WINDOWS, _toyland(217) | {0: b"\x00\xff\xff"}),
}

# What the game puts on the screen differs a little from the DOS palette of sheets.
_ON_SCREEN = {4: "414041", 5: "525052", 6: "626562", 7: "737573", 8: "838583", 9: "949594", 50: "fcd400", 52: "fcf880"}
_ON_SCREEN |= {175: "ccb4fc", 176: "ccb4fc", 211: "ccf0fc", PURE_WHITE: "fcfcfc"}
_ON_SCREEN |= dict.fromkeys(UNUSED_IN_DOS, "d400d4")
SCREEN_COLOURS = _repainted(_DOS, {index: bytes.fromhex(colour) for index, colour in _ON_SCREEN.items()})

# The shades that a vehicle's first and second company colours replace, and those of each of `COLOUR_*`.
FIRST_COMPANY_SHADES, SECOND_COMPANY_SHADES = range(0xC6, 0xCE), range(0x50, 0x58)
_SHADES = """
    c6c7c8c9cacbcccd 6061626364656667 2a2b2c2d2e2f3031 3e3f404142434445 b3b4b5b6b7a4a5a6 9a9b9c9d9e9fa0a1
    52535455cecfd0d1 58595a5b5c5d5e5f 9293949596979899 7273747576777879 8081828384858687 88898a8b8c8d8e8f
    40c0c1c2c3c4c527 2021222324252627 0405060708090a0b 08090a0b0c0d0e0f
"""
COMPANY_SHADES = tuple(map(bytes.fromhex, _SHADES.split()))


def nearest_colour(palette: str, rgb: bytes) -> tuple[int, bytes]:
    """The index and the colour that come closest. Animated and unused colours are left out, and so is pure white."""
    unfit = (*ANIMATED[palette], *(UNUSED_IN_DOS if palette == DOS else _SYSTEM))
    colours = {index: COLOURS[palette][3 * index : 3 * index + 3] for index in range(PURE_WHITE) if index not in unfit}
    return min(colours.items(), key=lambda each: dist(each[1], rgb))
