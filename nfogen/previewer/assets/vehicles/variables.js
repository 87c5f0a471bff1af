// What a vehicle's chains can read, in the purchase list and once it is built.

const NAMED = VEHICLE_RULES.variables;
const NOT_LISTED = 0xff;
const NO_VEHICLE = 0xfffff;
const [HIDDEN, STOPPED, USUAL_PALETTE] = [1, 2, 8];
const NEW_RELIABILITY = 0xbfff;

// What a built vehicle may be doing: its status bits, its kind of order, and whether it moves.
const ACTIVITIES = {
  driving: { name: "Driving", status: 0, order: 1, moves: true },
  loading: { name: "Loading at a stop", status: 0, order: 3, loads: true },
  stopped: { name: "Stopped", status: STOPPED, order: 0 },
};
const IN_DEPOT = { status: HIDDEN | STOPPED, order: 0, inDepot: true };

// The variables from 0x80 on that exist, but are 0 for a new vehicle with no orders or history.
const ZERO_VARIABLES = hexBytes(`81 84 85 8b 8c 8d 90 91 94 95 96 97 9a 9b 9c 9d 9e a8 a9 b3 b6 b7 be bf c0 c1 c5 c9 ca cb cc cd
  d0 d1 d2 d3 d4 d5 d6 d7 d8 d9 dc dd de df e4 e5 e6 e7 e8 e9 fb fe ff`);
// Those that are the high byte of the one before.
const HIGH_BYTES = hexBytes("93 99 b5 bb bd c3 c7 cf");

const badgeVariable = (grf, index, badges) => (index < grf.table("badge").length ? Number(badges.includes(grf.table("badge")[index])) : ALL_ONES);

// Each takes the subject, the variable's argument, and the GRF whose chain reads it.
const COMMON_VARIABLES = {
  [NAMED.company_num]: ({ model }) => (model.fleet.colours[0] << 24) | (model.fleet.colours[1] << 28),
  [NAMED.motion_counter]: () => 0,
  [NAMED.cargo_type_in_veh]: ({ cargo }, _, grf) => (cargo ? (cargo.classes << 16) | (cargo.weight << 8) | grf.cargoNumber(cargo) : NOT_LISTED),
  [NAMED.vehicle_is_available]: () => 1,
  [NAMED.build_year]: ({ model }) => model.world.year,
  [NAMED.date_of_last_service]: ({ model }) => model.fleet.today,
  [NAMED.has_badge]: ({ model }, index, grf) => badgeVariable(grf, index, model.fact("badges")),
  [NAMED.vehicle_type_id]: ({ model }) => model.id,
  [NAMED.cargo_subtype]: ({ subtype }) => subtype ?? 0,
  0x92: ({ model }) => clamp(model.fleet.today - data.rules.daysTo1920, 0, 0xffff), // The last service.
  0xc4: ({ model }) => clamp(model.world.year - 1920, 0, 170), // The build year.
  0xda: ({ consist, index }) => (consist?.parts[index + 1] ? index + 1 : NO_VEHICLE), // The next part.
};

const BUILT_VARIABLES = {
  ...Object.fromEntries(ZERO_VARIABLES.map((number) => [number, () => 0])),
  ...COMMON_VARIABLES,
  [NAMED.grfid]: ({ model }) => model.grf.id,
  [NAMED.position_in_consist]: (part) => part.index | (part.following << 8) | ((part.index + part.following) << 16),
  [NAMED.position_in_vehid_chain]: runVariable,
  [NAMED.cargo_classes_in_consist]: consistCargoVariable,
  [NAMED.airport_type]: () => ALL_ONES,
  [NAMED.curv_info]: () => 0,
  [NAMED.current_roadtype]: ({ consist }) => (consist.isWired ? 0x300 : 0x100) | consist.front.model.trackIndex,
  [NAMED.current_max_speed]: ({ consist, index }) => (index ? 0 : consist.allowedSpeed),
  [NAMED.position_in_articulated_veh]: (part) => part.index | (part.following << 8),
  [NAMED.count_veh_id]: ({ model }, id) => Number(model.id === id),
  [NAMED.other_veh_x_offset]: offsetVariable,
  [NAMED.tile_is_roadtype]: typeVariable,
  [NAMED.count_has_badge]: COMMON_VARIABLES[NAMED.has_badge],
  [NAMED.tile_has_roadtype_badge]: ({ model, consist }, index, grf) => badgeVariable(grf, index, model.world.property(consist.type, "badges")?.value ?? []),
  [NAMED.max_speed]: ({ consist, index }) => (index ? 0 : consist.maxSpeed),
  [NAMED.direction]: ({ consist }) => consist.direction,
  [NAMED.vehicle_is_hidden]: ({ consist, index }) => USUAL_PALETTE | (consist.activity.status & (index ? HIDDEN : HIDDEN | STOPPED)),
  [NAMED.current_speed]: ({ consist, index }) => (consist.activity.moves && !index ? consist.allowedSpeed : 0),
  [NAMED.cargo_capacity]: (part) => part.capacity,
  [NAMED.cargo_count]: (part) => part.amount,
  [NAMED.max_age_in_days]: ({ model, index }) => (index ? 0 : Math.min(366 * model.property("vehicle_life"), 0xffff)),
  [NAMED.vehicle_is_flipped]: (part) => part.spriteNumber,
  [NAMED.reliability]: ({ index }) => (index ? 0 : NEW_RELIABILITY),
  [NAMED.vehicle_is_in_depot]: ({ consist }) => (consist.activity.inDepot ? 0xfe : [0, 1, 8, 9][consist.direction >> 1]),
  0x80: () => 0x11, // A road vehicle.
  0x8a: ({ consist, index }) => (index ? 0 : consist.activity.order),
  0xb9: ({ model, cargo }) => model.fleet.slotOf(cargo) & 0xff,
  0xfa: (part) => part.randomBits,
};

const PURCHASE_VARIABLES = Object.fromEntries(VEHICLE_RULES.purchaseVariables.map((number) => [number, COMMON_VARIABLES[number]]));

/** Gives undefined if the game lacks the variable there. */
function readVariable(variables, subject, number, argument, grf) {
  if (VEHICLE_RULES.laterVariables.includes(number)) return undefined;
  if (!HIGH_BYTES.includes(number)) return variables[number]?.(subject, argument, grf);
  const whole = variables[number - 1]?.(subject, argument, grf);
  return whole === undefined ? undefined : (whole >> 8) & 0xff;
}

function runVariable(part) {
  const { before, after } = part.run();
  return before | (after << 8) | ((before + after + 1) << 16);
}

/** The first in `order` of those that occur most. */
function commonest(values, order) {
  const count = (value) => values.filter((each) => each === value).length;
  return values.toSorted((first, second) => count(second) - count(first) || order(first) - order(second))[0];
}

/** It counts this part and those behind it. */
function consistCargoVariable({ model, consist, index }, _, grf) {
  const carrying = consist.parts.slice(index).filter((part) => part.model.canCarry);
  if (!carrying.length) return 0xffff00;
  const cargo = commonest(carrying.map((part) => part.cargo), (each) => model.fleet.slotOf(each));
  const subtype = commonest(carrying.filter((part) => part.cargo === cargo).map((part) => part.subtype), Number);
  const classes = carrying.reduce((all, part) => all | part.cargo.classes, 0);
  return (classes & 0xff) | ((grf.format < 8 ? cargo.bit : grf.cargoNumber(cargo)) << 8) | (subtype << 16);
}

/** From whichever of the two parts is behind to the one in front. */
function offsetVariable(part, offset) {
  const { parts, direction, activity } = part.consist;
  const other = parts[part.index + ((offset << 24) >> 24)];
  if (!other) return 0;
  const distance = activity.inDepot ? 0 : Math.abs(part.behind - other.behind);
  const [x, y] = HEADINGS[direction].map((step) => (step * distance) & 0xff);
  return (activity.inDepot ? 0x80 : 0) | (x << 8) | (y << 16);
}

function typeVariable({ model, consist }, index, grf) {
  const other = typesByLabel.get(grf.table(consist.type.kind)[index]);
  if (!other) return 0;
  if (other === consist.type) return 0x0f;
  return model.world.listed(other, "powered").includes(consist.type) ? 0x07 : 0x01;
}
