"""Plurals, genders, cases and reordered arguments come back as a translator wrote them."""

from support.decompiling import Decompiled, differences
from support.peers import nmlc_build
from support.sets import ENGLISH

TEXT = "item(FEAT_ROADVEHS, bus) { graphics { additional_text: return string(STR_SEATS); } }"
IN_ENGLISH = '{COMMA} seat{P "" s} in {STRING}, {UNSIGNED_WORD} {P 0 "big door" doors}'
IN_POLISH = [
    "{G=f}{G 1 ten ta} {1:STRING.d} ma {0:COMMA} {P 0 miejsce miejsca miejsc}, {2:UNSIGNED_WORD}",
    "{COMMA} {P miejsca miejsc miejsc} {G a b} {STRING} {UNSIGNED_WORD}",
]


def phrases(decompiled, language):
    lines = decompiled.files[f"lang/{language}.lng"].decode().splitlines()
    return [line.partition(":")[2] for line in lines if "{" in line]


def test_grammar_is_written_in_words(project):
    project.write("lang/english.lng", ENGLISH.replace("\n", "\n##plural 0\n", 1) + f"STR_SEATS :{IN_ENGLISH}\n")
    polish = "##grflangid 0x30\n##plural 7\n##gender m f\n##case d\nSTR_SEATS :{}\nSTR_SEATS.d :{}\n"
    project.write("lang/polish.lng", polish.format(*IN_POLISH))
    for grf in (project.compile(TEXT).grf, nmlc_build(project.source)):
        decompiled = Decompiled(grf)
        assert not decompiled.has_raw
        assert phrases(decompiled, "english") == [IN_ENGLISH]
        assert phrases(decompiled, "polish") == IN_POLISH
        assert "lang/english_GB.lng" not in decompiled.files
    assert differences(grf, nmlc_build(decompiled.save(project.folder / "out"))) == []


def test_odd_forms_stay_whole(project):
    line = r'{COMMA} {P "1 \U0022x\U007D" \U007B}'
    project.write("lang/english.lng", ENGLISH.replace("\n", "\n##plural 0\n", 1) + f"STR_SEATS :{line}\n")
    decompiled = Decompiled(project.compile(TEXT).grf)
    assert (decompiled.level, phrases(decompiled, "english")) == ("identical", [line])


def test_a_list_that_does_not_fit_the_rule_is_escaped(project):
    line = r"{COMMA} \UE09A\15\80\UE09A\10\02a\UE09A\11b\UE09A\12"
    project.write("lang/english.lng", ENGLISH + f"STR_SEATS :{line}\n")
    assert Decompiled(project.compile(TEXT).grf).level == "identical"
