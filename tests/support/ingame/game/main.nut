/* Does the job named in plan.nut, which is written for each run, and logs its findings as
 * "@kind|field|field..." lines. Free text is always the last field. */
require("plan.nut");
require("buildings.nut");
require("fleet.nut");
require("trains.nut");

COMPANY <- 0;

function Say(kind, fields) {
	local line = "@" + kind;
	foreach (field in fields) line += "|" + (field == null ? "" : field);
	GSLog.Info(line);
}

class Judge extends GSController {
	origin = 0;

	function Save() { return {}; }
	function Load(version, data) {}

	function Start() {
		while (GSCompany.ResolveCompanyID(COMPANY) == GSCompany.COMPANY_INVALID) this.Sleep(1);
		if (JOB == "report" || JOB == "inspect" || JOB == "types") this.Types();
		if (JOB == "report" || JOB == "inspect") this.Vehicles();
		if (JOB == "unlock") this.Unlock();
		if (JOB == "stops") this.LendTrain();
		if (JOB == "build" || JOB == "stops" || JOB == "drive") this.Build();
		if (JOB == "build") this.Ground();
		if (JOB == "drive") this.Drive();
		if (JOB == "buildings") Buildings.Run(this);
		if (JOB == "trains") {
			this.Prepare();
			Trains.Describe();
			Trains.Run(this);
		}
		if (JOB == "park" || JOB == "inspect") Fleet.Describe();
		if (JOB == "park" || JOB == "inspect") Fleet.Move(JOB == "park");
		Say("done", []);
		while (true) this.Sleep(100000);
	}

	/* Outside company mode 13 answers for every slot. 15 gives a speed of -1 for unused, hidden and future ones. */
	function Types() {
		for (local type = 0; type < 63; type++) {
			local powered = "";
			for (local other = 0; other < 63; other++) {
				if (GSRoad.RoadVehHasPowerOnRoad(type, other)) powered += other + " ";
			}
			Say("type", [type, GSRoad.GetMaxSpeed(type), GSRoad.GetBuildCost(type, GSRoad.BT_ROAD),
				GSRoad.GetMaintenanceCostFactor(type), this.Available(type), powered, GSRoad.GetName(type)]);
		}
	}

	/* Not with the probe's buses, which have no name: 15 crashes when asked for one. */
	function Vehicles() {
		foreach (id in this.Engines()) {
			local date = GSEngine.GetDesignDate(id);
			Say("vehicle", [id, GSEngine.GetRoadType(id), GSEngine.GetMaxSpeed(id), GSEngine.GetCapacity(id),
				GSEngine.GetPower(id), GSEngine.GetWeight(id), GSEngine.GetPrice(id), GSEngine.GetRunningCost(id),
				GSDate.GetYear(date), GSDate.GetMonth(date), GSDate.GetDayOfMonth(date), this.Buildable(id),
				GSEngine.GetName(id)]);
		}
	}

	function Engines() {
		local ids = [];
		foreach (id, _ in GSEngineList(GSVehicle.VT_ROAD)) {
			if (GSEngine.IsValidEngine(id)) ids.append(id);
		}
		ids.sort();
		return ids;
	}

	/* The probe's bus for each type. No other vehicle is designed so late. */
	function Buses() {
		local buses = {};
		foreach (id in this.Engines()) {
			if (GSEngine.GetDesignDate(id) >= FIRST_DAY) buses[GSEngine.GetRoadType(id)] <- id;
		}
		return buses;
	}

	/* Says which type each bus ended up on. Then lends the company each bus in turn, to see which types come with it. */
	function Unlock() {
		foreach (id in this.Engines()) {
			local days = GSEngine.GetDesignDate(id) - FIRST_DAY;
			if (days >= 0) Say("bus", [days / 1024, GSEngine.GetRoadType(id)]);
		}
		foreach (type, bus in this.Buses()) {
			GSEngine.EnableForCompany(bus, COMPANY);
			local available = "";
			for (local other = 0; other < 63; other++) {
				if (this.Available(other)) available += other + " ";
			}
			Say("unlocked", [type, available]);
			GSEngine.DisableForCompany(bus, COMPANY);
		}
	}

	function Available(type) {
		local mode = GSCompanyMode(COMPANY);
		return GSRoad.IsRoadTypeAvailable(type);
	}

	function Buildable(engine) {
		local mode = GSCompanyMode(COMPANY);
		return GSEngine.IsBuildable(engine);
	}

	function Tile(x, y) { return this.origin + GSMap.GetTileIndex(x, y); }

	/* Levels the site, in the half of the map that the one town is not in. */
	function Prepare() {
		GSCompany.ChangeBankBalance(COMPANY, 2000000000, GSCompany.EXPENSES_OTHER, GSMap.TILE_INVALID);
		local town_is_north = GSMap.GetTileX(GSTown.GetLocation(0)) < GSMap.GetMapSizeX() / 2;
		local x = town_is_north ? GSMap.GetMapSizeX() - MARGIN - SITE_X : MARGIN;
		this.origin = GSMap.GetTileIndex(x, MARGIN);
		local mode = GSCompanyMode(COMPANY);
		local first = this.origin - GSMap.GetTileIndex(2, 2);
		for (local height = GSTile.GetCornerHeight(first, GSTile.CORNER_N); height < HEIGHT; height++) {
			GSTile.RaiseTile(first, GSTile.SLOPE_N);
		}
		GSTile.LevelTiles(first, this.Tile(SITE_X + 2, SITE_Y + 2));
		Say("origin", [x, MARGIN]);
	}

	/* Road waypoints start out as rail waypoints, whatever the year. */
	function LendTrain() {
		foreach (id, _ in GSEngineList(GSVehicle.VT_RAIL)) {
			if (GSEngine.IsValidEngine(id) && !GSEngine.IsWagon(id)) return GSEngine.EnableForCompany(id, COMPANY);
		}
	}

	function Build() {
		foreach (bus in this.Buses()) GSEngine.EnableForCompany(bus, COMPANY);
		this.Prepare();
		foreach (number, cell in Cells()) {
			foreach (piece in cell.pieces) {
				local from = this.Tile(cell.x + piece.x, cell.y + piece.y), to = this.Tile(cell.x + piece.to_x, cell.y + piece.to_y);
				local error = piece.command == "vehicle" ? Fleet.Buy(piece.engine, from, to) : this.Place(piece.command, piece.slot, from, to);
				if (error != null) Say("refused", [number, piece.name, error]);
			}
		}
	}

	function Ground() {
		local level = GSTile.GetMinHeight(this.origin);
		for (local x = 0; x < SITE_X; x++) {
			for (local y = 0; y < SITE_Y; y++) {
				local height = GSTile.GetMinHeight(this.Tile(x, y)) - level, slope = GSTile.GetSlope(this.Tile(x, y));
				if (height != 0 || slope != 0) Say("ground", [x, y, height, slope]);
			}
		}
	}

	/* Returns null, or the game's reason for refusing. */
	function Place(what, type, from, to) {
		local tram = GSRoad.GetRoadTramType(type) == GSRoad.ROADTRAMTYPES_TRAM;
		if (tram && (what == "clear roads" || what == "one-way" || what == "bus bay" || what == "truck bay")) return null;
		if (what == "town") return this.FoundTown(from);
		if (what == "clear roads") return this.ClearRoads(from, to) ? null : GSError.GetLastErrorString();
		if (what == "partner") type = tram ? GSRoad.ROADTYPE_ROAD : GSRoad.ROADTYPE_TRAM;
		/* A type that the probe could not name is closed to the company, but the script itself can lay its road. */
		local mode = (what == "raise" || what == "rail" || this.Available(type)) ? GSCompanyMode(COMPANY) : null;
		GSRoad.SetCurrentRoadType(type);
		return this.Command(what, from, to) ? null : GSError.GetLastErrorString();
	}

	/* A town has all five zones while it has 52 to 55 houses. */
	function FoundTown(tile) {
		if (!GSTown.FoundTown(tile, GSTown.TOWN_SIZE_SMALL, false, GSTown.ROAD_LAYOUT_2x2, null)) return GSError.GetLastErrorString();
		local town = GSTile.GetClosestTown(tile);
		for (local tries = 0; tries < 250 && GSTown.GetHouseCount(town) < 53; tries++) GSTown.ExpandTown(town, 1);
		return GSTown.GetHouseCount(town) / 4 == 13 ? null : "it has " + GSTown.GetHouseCount(town) + " houses";
	}

	/* No company may convert a town's roads, so they make way for new ones. */
	function ClearRoads(from, to) {
		local tiles = GSTileList();
		tiles.AddRectangle(from, to);
		foreach (tile, _ in tiles) {
			if (GSRoad.IsRoadTile(tile) && !GSTile.DemolishTile(tile)) return false;
		}
		return true;
	}

	function Command(what, from, to) {
		switch (what) {
			case "raise":
				return GSTile.RaiseTile(from, GSTile.SLOPE_N) && GSTile.LevelTiles(from, to);
			case "rail":
				GSRail.SetCurrentRailType(GSRailTypeList().Begin());
				return GSRail.BuildRailTrack(from, to - from == 1 ? GSRail.RAILTRACK_NE_SW : GSRail.RAILTRACK_NW_SE);
			case "road": case "partner": return GSRoad.BuildRoad(from, to);
			case "full road": return GSRoad.BuildRoadFull(from, to);
			case "one-way": return GSRoad.BuildOneWayRoadFull(from, to);
			case "bridge": return GSBridge.BuildBridge(GSVehicle.VT_ROAD, 0, from, to);
			case "tunnel": return GSTunnel.BuildTunnel(GSVehicle.VT_ROAD, from);
			case "depot": return GSRoad.BuildRoadDepot(from, to);
			case "bus bay": return GSRoad.BuildRoadStation(from, to, GSRoad.ROADVEHTYPE_BUS, GSStation.STATION_NEW);
			case "truck bay": return GSRoad.BuildRoadStation(from, to, GSRoad.ROADVEHTYPE_TRUCK, GSStation.STATION_NEW);
			case "bus stop": return GSRoad.BuildDriveThroughRoadStation(from, to, GSRoad.ROADVEHTYPE_BUS, GSStation.STATION_NEW);
			case "truck stop": return GSRoad.BuildDriveThroughRoadStation(from, to, GSRoad.ROADVEHTYPE_TRUCK, GSStation.STATION_NEW);
			case "waypoint": return this.Command("rail", from, to) && GSRail.BuildRailWaypoint(from);
			case "bus row": case "truck row": case "waypoint row": return this.Row(what, from, to);
			case "space": return true;
		}
		throw "unknown piece " + what;
	}

	/* One station on all the tiles. */
	function Row(what, from, to) {
		local step = (to - from) / GSMap.DistanceManhattan(from, to);
		local kind = what == "bus row" ? GSRoad.ROADVEHTYPE_BUS : GSRoad.ROADVEHTYPE_TRUCK;
		for (local tile = from; tile <= to; tile += step) {
			local built = what == "waypoint row" ? this.Command("waypoint", tile, tile + step)
				: GSRoad.BuildDriveThroughRoadStation(tile, tile + step, kind, GSStation.STATION_JOIN_ADJACENT);
			if (!built) return false;
		}
		return true;
	}

	/* A vehicle is wanted by its name, or as the probe's bus for a slot. */
	function Engine(wanted) {
		if (typeof wanted == "integer") return this.Buses()[wanted];
		foreach (id in this.Engines()) {
			if (GSEngine.GetName(id) == wanted) return id;
		}
		throw "there is no vehicle called " + wanted;
	}

	/* Each cell has its depot first and its far stop last. The AI starts the vehicles. */
	function Drive() {
		local engines = [];
		foreach (wanted in VEHICLES) engines.append(this.Engine(wanted));
		local mode = GSCompanyMode(COMPANY);
		local trips = [], waiting = 0;
		foreach (number, cell in Cells()) {
			local tiles = [];
			foreach (piece in cell.pieces) tiles.append(this.Tile(cell.x + piece.x, cell.y + piece.y));
			local bus = GSVehicle.BuildVehicle(tiles[0], engines[number]);
			trips.append({ bus = bus, bought = GSVehicle.IsValidVehicle(bus), goal = tiles.top(), top = 0, arrived = false });
			if (trips.top().bought) waiting++;
		}
		local deadline = this.GetTick() + DRIVE_TICKS;
		for (; waiting > 0 && this.GetTick() < deadline; this.Sleep(1)) {
			foreach (trip in trips) {
				if (trip.arrived || !trip.bought) continue;
				trip.top = max(trip.top, GSVehicle.GetCurrentSpeed(trip.bus));
				trip.arrived = GSVehicle.GetLocation(trip.bus) == trip.goal && GSVehicle.GetState(trip.bus) == GSVehicle.VS_AT_STATION;
				if (trip.arrived) waiting--;
			}
		}
		foreach (trip in trips) Say("trip", [trip.bought, trip.arrived, trip.top]);
	}
}
