"""Towns. They are no feature of their own, but the `PARENT` of road stops, stations, houses and others."""

from nfogen.spec.rows import Parent, Storage, Variable

TO_PERCENT = (("*", 101), ("/", 256))

TOWN = Parent(
    "town",
    (
        Variable("is_city", 0x40, 0, 1, "1 in a city, which grows faster."),
        Variable("cities_enabled", 0x40, 1, 1, "1 if the game's settings allow cities.", then=(("==", 0),)),
        Variable("town_index", 0x41, 0, 16, "The town's number in this game."),
        Variable("population", 0x82, 0, 16, "Inhabitants, up to 65,535."),
        Variable("has_church", 0x92, 1, 1, "1 if it has a church."),
        Variable("has_stadium", 0x92, 2, 1, "1 if it has a stadium."),
        *(
            Variable(f"town_zone_{zone}_radius_square", 0x94 + 2 * zone, 0, 16, f"The radius of zone {zone}, squared.")
            for zone in range(5)
        ),
        Variable("num_houses", 0xB6, 0, 16, "How many houses it has."),
        Variable("percent_transported_passengers", 0xCA, 0, 8, "Of last month's passengers.", then=TO_PERCENT),
        Variable("percent_transported_mail", 0xCB, 0, 8, "Of last month's mail.", then=TO_PERCENT),
    ),
    unnamed_variables=frozenset((0x7C, *range(0x80, 0x84), 0x8A, *range(0x92, 0xAF), 0xB2, *range(0xB9, 0xD6))),
    storage=Storage.FOR_EACH_GRF,
)
