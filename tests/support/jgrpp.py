"""Records for JGRPP, written out from its specification, so that tests of them do not rest on the compiler."""

from nfogen.syntax.nfo import parse_data

from support.decompiling import contents_of, from_records

INFO = (
    '14 "C" "INFO" "B" "VRSN" \\w4 \\d1 "B" "MINV" \\w4 \\d1 "B" "NPAR" \\w1 00 "B" "PALS" \\w1 "A" '
    '"B" "BLTR" \\w1 "8" 00 00'
)
IDENTITY = '08 08 "TS" 01 01 "Test set" 00 "For tests" 00'
ROAD = '00 12 01 01 00 08 "AVNU"'
UNLESS_MAPPING = "09 9D 01 01 04 01"
IN_JGRPP = "the game is JGRPP"


def chunk(kind, name, fields):
    return f'14 "C" "{kind}" "T" "NAME" 00 "{name}" 00 {fields} 00 00'


def feature_test(name, bit, more=""):
    return chunk("FTST", name, f'"B" "SETP" \\w1 {bit:02X} {more}')


def mapping(name, number, feature=0x12, more=""):
    return chunk("A0PM", name, f'"B" "FEAT" \\w1 {feature:02X} "B" "PROP" \\w1 {number:02X} {more}')


CAN_MAP = feature_test("property_mapping", 4)


def grf(chunks, *records):
    """A GRF with the road type AVNU, these chunks before its Action 8, and these records at its end."""
    return from_records(INFO, *chunks, IDENTITY, ROAD, *records)


def entries(chunks, *records):
    return contents_of(grf(chunks, *records))


def with_mode(value, number=0xEF, name="roadtype_collision_mode"):
    """A GRF that sets one mapped property as JGRPP's compiler does. `value` is its length and its bytes."""
    return grf([CAN_MAP, mapping(name, number)], UNLESS_MAPPING, f"00 12 01 01 00 {number:02X} {value}")


def as_bytes(*records):
    return [parse_data(each) for each in records]
