/* The job "trains": describes every train, ship and aircraft that a GRF gave a name, and runs each train on a lane. */
class Trains {
	static function Engines(type) {
		local ids = [];
		foreach (id, _ in GSEngineList(type)) {
			if (GSEngine.IsValidEngine(id) && GSEngine.GetName(id).find("Test") == 0) ids.append(id);
		}
		ids.sort();
		return ids;
	}

	static function Describe() {
		foreach (type in [GSVehicle.VT_RAIL, GSVehicle.VT_WATER, GSVehicle.VT_AIR]) {
			foreach (id in Trains.Engines(type)) {
				local refits = "";
				foreach (cargo, _ in GSCargoList()) {
					if (GSEngine.CanRefitCargo(id, cargo)) refits += GSCargo.GetCargoLabel(cargo) + " ";
				}
				Say("engine", [GSEngine.GetMaxSpeed(id), GSEngine.GetCapacity(id), GSEngine.GetPower(id),
					GSEngine.GetWeight(id), GSEngine.GetMaxTractiveEffort(id), GSEngine.GetPrice(id),
					GSEngine.GetRunningCost(id), GSEngine.GetMaxAge(id), GSEngine.GetRailType(id),
					GSEngine.GetPlaneType(id), GSEngine.GetMaximumOrderDistance(id), refits, GSEngine.GetName(id)]);
			}
		}
	}

	/* One cell for each engine: a depot, and a track that leads south-west from it. Every wagon is coupled to each. */
	static function Run(judge) {
		local all = Trains.Engines(GSVehicle.VT_RAIL), cells = Cells(), trains = [];
		local mode = GSCompanyMode(COMPANY);
		foreach (id in all) {
			if (GSEngine.IsWagon(id) || trains.len() == cells.len()) continue;
			local cell = cells[trains.len()], length = cell.pieces[0].to_x;
			local depot = judge.Tile(cell.x, cell.y);
			GSRail.SetCurrentRailType(GSEngine.GetRailType(id));
			GSRail.BuildRailDepot(depot, depot + 1);
			GSRail.BuildRail(depot, depot + 1, depot + length + 1);
			local train = GSVehicle.BuildVehicle(depot, id);
			foreach (wagon in all) {
				if (!GSEngine.IsWagon(wagon)) continue;
				local built = GSVehicle.BuildVehicle(depot, wagon);
				if (GSVehicle.IsValidVehicle(built)) GSVehicle.MoveWagon(built, 0, train, 0);
			}
			Say("train", [GSVehicle.GetNumWagons(train), GSVehicle.GetLength(train), GSEngine.GetName(id)]);
			trains.append([train, depot + 2]);
		}
		foreach (each in trains) {
			GSVehicle.StartStopVehicle(each[0]);
			for (local ticks = 0; ticks < LANE_TICKS && GSVehicle.GetLocation(each[0]) != each[1]; ticks++) judge.Sleep(1);
			GSVehicle.StartStopVehicle(each[0]);
		}
	}
}
