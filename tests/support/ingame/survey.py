"""What a new game says of its GRFs, types and vehicle models. Every job starts with this."""

from support.ingame import findings, probe
from support.ingame.probe import Lift

PROBE_LOG_LEVEL = 2  # At which the game logs the probe's comments.


class Survey:
    def __init__(self, folder):
        self.folder = folder
        self.found = findings.read(folder.play("report", log_level=1), folder.params)

    @property
    def slots(self):
        return {label: entry["index"] for label, entry in self.found["types"].items()}

    @property
    def saved_grfid(self):
        """The ID of the first GRF as a saved game has it."""
        grfid = self.found["grfs"][0]["grfid"]
        assert grfid, "the game does not take the first file for a GRF"
        return int.from_bytes(bytes.fromhex(grfid), "little")

    def probe(self, lift=Lift.HIDING, types=None, aliases=()):
        """Return a probe for these types. By default it lets the company build every type of the game."""
        grfids = [bytes.fromhex(grf["grfid"]) for grf in self.found["grfs"] if grf["grfid"]]
        known = [
            probe.Type(
                label.encode() if len(label) == 4 else bytes.fromhex(label),
                entry["kind"] == "tram",
                sum(1 << findings.FLAGS.index(flag) for flag in entry["flags"]),
            )
            for label, entry in (self.found["types"] if types is None else types).items()
            if len(label) in (4, 8)
        ]
        return probe.build(grfids, known, aliases, lift)

    def report(self):
        """Complete the findings with what only a probe shows, and return them."""
        types = self.found["types"]
        if any(entry["max_speed"] < 0 for entry in types.values()):
            findings.add_closed(types, self.folder.play("types", self.probe(Lift.EVERYTHING)))
        candidates = {alias for data in self.folder.grfs for alias in probe.alias_candidates(data)}
        aliases = sorted(candidates - {label.encode() for label in types})[: probe.MAX_ALIASES]
        run = self.folder.play("unlock", self.probe(Lift.NOTHING, aliases=aliases), log_level=PROBE_LOG_LEVEL)
        findings.add_probed(self.found, run, aliases)
        return self.found
