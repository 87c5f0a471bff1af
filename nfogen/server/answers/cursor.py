"""A cursor in a source, with what the index adds to its place."""

from functools import cached_property

from nfogen.compiler.names.meanings import Meaning, NameKind
from nfogen.server.model.index import Index, OpenBracket
from nfogen.server.model.paths import file_key
from nfogen.server.model.place import place_at
from nfogen.spec.features import FEATURE_NAMES, ITEM_FEATURES, LAYOUT_FEATURES, FeatureId
from nfogen.spec.rows import Feature

SWITCHES = ("switch", "random_switch")
GRAPHICS = ("graphics", "livery_override")
_MAX_ALIASES = 10  # Macros and constants that stand for each other.


class Cursor:
    def __init__(self, path: str, text: str, offset: int, index: Index) -> None:
        self.path = path
        self.index = index
        place = place_at(text, offset)
        if (file := index.files.get(file_key(path))) and place.directive is None:
            place = place._replace(blocks=(*file.blocks, *place.blocks))
        self.place = place

    def around(self, *keywords: str) -> OpenBracket | None:
        """The innermost statement with one of these keywords, whose head or block holds the cursor."""
        candidates = (*self.place.blocks, *self.place.brackets[:1])
        return next((each for each in reversed(candidates) if each.name in keywords), None)

    @cached_property
    def features(self) -> list[Feature]:
        """The feature of the item or switch. Where that is not known, each that the project uses."""
        owner = self.around("item", *SWITCHES)
        if owner and owner.arguments and (feature := self._feature_named(owner.arguments[0])):
            return [feature]
        if self.around("produce"):
            return [ITEM_FEATURES[FeatureId.INDUSTRIES]]
        numbers = list(self.index.features) or [FeatureId.ROADTYPES, FeatureId.TRAMTYPES]
        if self.around("spritelayout"):
            with_layouts = [each for each in numbers if each in LAYOUT_FEATURES or each == FeatureId.STATIONS]
            numbers = with_layouts or [FeatureId.ROADSTOPS]
        return [ITEM_FEATURES[each] for each in numbers if each in ITEM_FEATURES]

    @property
    def reads_parent(self) -> bool:
        switch = self.around(*SWITCHES)
        return switch is not None and "PARENT" in switch.arguments[1:2]

    @property
    def arguments(self) -> list[str]:
        """The names of the arguments of the macro, switch, template or layout."""
        owner, names = self.around("switch", "template", "spritelayout"), list(self.place.macro_arguments)
        if owner:
            names += owner.arguments[3:-1] if owner.name == "switch" else owner.arguments
        return [name for name in names if name.isidentifier()]

    def _feature_named(self, name: str) -> Feature | None:
        for _ in range(_MAX_ALIASES):
            if name in FEATURE_NAMES:
                return ITEM_FEATURES.get(FEATURE_NAMES.index(name))
            if macro := self.index.declared.get(Meaning(NameKind.MACRO, name)):
                name = macro.head.split()[-1]
            elif constant := self.index.declared.get(Meaning(NameKind.CONSTANT, name)):
                name = constant.value
        return ITEM_FEATURES.get(int(name)) if name.isascii() and name.isdigit() and len(name) < 4 else None
