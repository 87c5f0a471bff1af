"""The game's languages: the number that GRFs use, the ISO code, and the name of the game's language file."""

_ROWS = """
    00:en_US:english_US 01:en_GB:english 02:de_DE:german 03:fr_FR:french 04:es_ES:spanish 05:eo_EO:esperanto
    06:io_IO:ido 07:ru_RU:russian 08:ga_IE:irish 09:mt_MT:maltese 0A:ta_IN:tamil 0B:cv_RU:chuvash
    0C:zh_TW:traditional_chinese 0D:sr_RS:serbian 0E:nn_NO:norwegian_nynorsk 0F:cy_GB:welsh 10:be_BY:belarusian
    11:mr_IN:marathi 12:fo_FO:faroese 13:gd_GB:gaelic 14:ar_EG:arabic_egypt 15:cs_CZ:czech 16:sk_SK:slovak
    17:hi_IN:hindi 18:bg_BG:bulgarian 1B:af_ZA:afrikaans 1E:el_GR:greek 1F:nl_NL:dutch 21:eu_ES:basque
    22:ca_ES:catalan 23:lb_LU:luxembourgish 24:hu_HU:hungarian 26:mk_MK:macedonian 27:it_IT:italian 28:ro_RO:romanian
    29:is_IS:icelandic 2A:lv_LV:latvian 2B:lt_LT:lithuanian 2C:sl_SI:slovenian 2D:da_DK:danish 2E:sv_SE:swedish
    2F:nb_NO:norwegian_bokmal 30:pl_PL:polish 31:gl_ES:galician 32:fy_NL:frisian 33:uk_UA:ukrainian 34:et_EE:estonian
    35:fi_FI:finnish 36:pt_PT:portuguese 37:pt_BR:brazilian_portuguese 38:hr_HR:croatian 39:ja_JP:japanese
    3A:ko_KR:korean 3C:ms_MY:malay 3D:en_AU:english_AU 3E:tr_TR:turkish 40:mi_NZ:maori 42:th_TH:thai
    54:vi_VN:vietnamese 55:es_MX:spanish_MX 56:zh_CN:simplified_chinese 5A:id_ID:indonesian 5C:ur_PK:urdu
    61:he_IL:hebrew 62:fa_IR:persian 66:la_VA:latin
"""
_LANGUAGES = [(int(number, 16), code, name) for number, code, name in (row.split(":") for row in _ROWS.split())]
LANGUAGE_NAMES = {number: name for number, _, name in _LANGUAGES}
ISO_CODES = {number: code for number, code, _ in _LANGUAGES}
LANGUAGE_NUMBERS = (
    {code[:2]: number for number, code, _ in reversed(_LANGUAGES)}
    | {"en": 0x01}
    | {word.lower(): number for number, code, name in _LANGUAGES for word in (code, name)}
)


def language_key(name: str) -> str:
    """A name as a user may type it, such as "pt-BR" or "German.lng", in the form of a key of `LANGUAGE_NUMBERS`."""
    return name.lower().replace("-", "_").replace(" ", "_").removesuffix(".lng")
