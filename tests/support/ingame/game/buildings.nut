/* The job "buildings": builds each piece as an object, a station, an airport, an industry or a town, and says what came of it. */
class Buildings {
	static function Run(judge) {
		judge.LendTrain();
		judge.Prepare();
		foreach (number, cell in Cells()) {
			foreach (piece in cell.pieces) {
				local from = judge.Tile(cell.x + piece.x, cell.y + piece.y), to = judge.Tile(cell.x + piece.to_x, cell.y + piece.to_y);
				local facts = piece.command == "houses" ? Buildings.Town(from, to)
					: piece.command == "industry" ? Buildings.Industry(piece, from) : Buildings.Place(piece, from, to);
				if (facts == null) Say("refused", [number, piece.name, GSError.GetLastErrorString()]);
				foreach (key, value in facts == null ? {} : facts) Say("fact", [number, piece.name, key, value]);
			}
		}
	}

	/* The game has 5 objects and 10 airports of its own. */
	static function Place(piece, from, to) {
		local mode = GSCompanyMode(COMPANY), costs = GSAccounting();
		if (piece.command == "object") {
			local types = [];
			foreach (each, _ in GSObjectTypeList()) if (each >= 5) types.append(each);
			types.sort();
			local type = types[piece.engine];
			if (!GSObjectType.BuildObject(type, piece.slot, from)) return null;
			return { name = GSObjectType.GetName(type), views = GSObjectType.GetViews(type), cost = costs.GetCosts() };
		}
		if (piece.command == "airport") {
			local type = 10 + piece.engine;
			if (!GSAirport.BuildAirport(from, type, GSStation.STATION_NEW)) return null;
			return { width = GSAirport.GetAirportWidth(type), height = GSAirport.GetAirportHeight(type),
				catchment = GSAirport.GetAirportCoverageRadius(type), maintenance = GSAirport.GetMaintenanceCostFactor(type) };
		}
		/* The callback that buildings.py adds takes half of the distance for the station's ID. */
		local along_x = piece.command == "station X", x = piece.to_x - piece.x + 1, y = piece.to_y - piece.y + 1;
		GSRail.SetCurrentRailType(GSRailTypeList().Begin());
		if (!GSRail.BuildNewGRFRailStation(from, along_x ? GSRail.RAILTRACK_NE_SW : GSRail.RAILTRACK_NW_SE, along_x ? y : x, along_x ? x : y,
			GSStation.STATION_NEW, 0, GSIndustryType.INDUSTRYTYPE_UNKNOWN, GSIndustryType.INDUSTRYTYPE_UNKNOWN, 2 * piece.engine, true)) return null;
		return { has_track = GSRail.GetRailStationDirection(from) != GSRail.RAILTRACK_INVALID, cost = costs.GetCosts() };
	}

	/* It waits for the industry's first production, which comes within 256 ticks. */
	static function Industry(piece, from) {
		local types = [];
		foreach (each, _ in GSIndustryTypeList()) types.append(each);
		types.sort();
		local type = types[piece.engine];
		if (!GSIndustryType.BuildIndustry(type, from)) return null;
		local industry = GSIndustry.GetIndustryID(from);
		GSController.Sleep(300);
		local facts = { name = GSIndustryType.GetName(type), cost = GSIndustryType.GetConstructionCost(type) };
		foreach (cargo, _ in GSIndustryType.GetProducedCargo(type)) {
			facts["makes " + GSCargo.GetCargoLabel(cargo)] <- GSCargo.GetCargoIncome(cargo, 200, 10);
			facts["weight " + GSCargo.GetCargoLabel(cargo)] <- GSCargo.GetWeight(cargo, 16);
		}
		foreach (cargo, _ in GSIndustryType.GetAcceptedCargo(type)) {
			facts["waiting " + GSCargo.GetCargoLabel(cargo)] <- GSIndustry.GetStockpiledCargo(industry, cargo);
		}
		return facts;
	}

	static function Town(from, to) {
		local middle = from + GSMap.GetTileIndex((GSMap.GetTileX(to) - GSMap.GetTileX(from)) / 2, (GSMap.GetTileY(to) - GSMap.GetTileY(from)) / 2);
		if (!GSTown.FoundTown(middle, GSTown.TOWN_SIZE_SMALL, false, GSTown.ROAD_LAYOUT_3x3, null)) return null;
		local town = GSTile.GetClosestTown(middle);
		GSTown.ExpandTown(town, 10);
		local facts = { houses = GSTown.GetHouseCount(town), population = GSTown.GetPopulation(town) };
		foreach (cargo, _ in GSCargoList()) facts[GSCargo.GetCargoLabel(cargo)] <- GSTile.GetCargoAcceptance(middle, cargo, 1, 1, 8);
		return facts;
	}
}
