"""The plural rule, genders and cases of each of the game's languages, as in OpenTTD 15."""

from typing import NamedTuple

from nfogen.spec.languages import LANGUAGE_NUMBERS

_ROWS = """
    afrikaans:0:male arabic_egypt:1 basque:0 belarusian:6:m,f,n,p:m,f,n,p,nom,gen,dat,acc,abl,pre
    brazilian_portuguese:2:m,f bulgarian:0:m,f,n,p:m,f,n,p catalan:0:Masculin,Femenin chuvash:0
    croatian:6:male,female,middle:nom,gen,dat,aku,vok,lok,ins
    czech:10:m,f,n,map,mnp,fp,np:nom,gen,dat,acc,voc,loc,ins,big,small danish:0 dutch:0 english:0 english_AU:0
    english_US:0 esperanto:0::n estonian:0::g,in,sü faroese:0:m,f,n finnish:0 french:2:m,m2,f frisian:0
    gaelic:13:m,f:nom,gen,dat,voc galician:0:m,f,n german:0:m,w,n,p greek:2:m,f,n:subs,date,geniki
    hebrew:0:m,f:singular,plural,gen hindi:0 hungarian:2::t,ba icelandic:0:karlkyn,kvenkyn,hvorugkyn ido:0
    indonesian:1 irish:4 italian:0:m,ma,f:ms,mp,fs,fp japanese:1 korean:11:m,f latin:0:m,f,n,mp,fp,np:gen,acc,abl,dat
    latvian:3:m,f:kas lithuanian:5:vyr,mot:kas,ko,kam,ka,kuo,kur,kreip luxembourgish:0 macedonian:0 malay:0 maltese:12
    maori:0 marathi:0 norwegian_bokmal:0:masculine,feminine,neuter:small
    norwegian_nynorsk:0:masculine,feminine,neuter:small persian:0 polish:7:m,f,n:d,c,b,n,m,w portuguese:0:n,m,f,mp,fp
    romanian:14 russian:6:m,f,n,p:m,f,n,p,nom,gen,dat,acc,abl,pre
    serbian:6:muški,ženski,srednji:nom,big,gen,dat,aku,vok,lok,ins simplified_chinese:1 slovak:10:m,z,s:g
    slovenian:8::r,d,t spanish:0:m,f,mp,fp spanish_MX:0:m,f,mp,fp swedish:0 tamil:0 thai:1 traditional_chinese:1
    turkish:1::tamlanan ukrainian:6:m,f,s,mn:r,d,z urdu:0:m,f vietnamese:1 welsh:0
"""


class Grammar(NamedTuple):
    plural: int
    genders: list[str]
    cases: list[str]


def _grammar(plural: str, genders: str = "", cases: str = "") -> Grammar:
    return Grammar(int(plural), genders.replace(",", " ").split(), cases.replace(",", " ").split())


GRAMMARS = {
    LANGUAGE_NUMBERS[name.lower()]: _grammar(*facts) for name, *facts in (row.split(":") for row in _ROWS.split())
}
