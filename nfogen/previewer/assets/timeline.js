// When each type and vehicle arrives.

const PLAYED_YEARS = { first: 1500, last: 2500 };

function arrivalCause(world, type, arrival) {
  const hidden = world.hasFlag(type, "HIDDEN") ? "; hidden from the player" : "";
  if (!arrival) return `only with a vehicle from another set${hidden}`;
  const vehicle = arrival.vehicle === null ? "" : `with ${arrival.vehicle || "the game's own vehicles"}`;
  return (vehicle || (arrival.by === type.label ? "by its date" : `with ${arrival.by}`)) + hidden;
}

/** Whole decades around some years. Sets use far-off years to mean "always" or "never", so those are left out. */
function timelineSpan(years) {
  const near = [data.year, ...years.filter((year) => year >= PLAYED_YEARS.first && year <= PLAYED_YEARS.last)];
  const decade = (year) => year - (year % 10);
  return [decade(Math.min(...near) - 10), decade(Math.max(...near) + 19)];
}

/** An event has a `title`, a `year` and `date` unless it never comes, and `how`. A vehicle's may have a `retirement`. */
function typeEvent(world, type) {
  const arrival = world.fact(type.arrival);
  return { title: typeTitle(world, type), year: arrival?.year, date: arrival?.date, how: arrivalCause(world, type, arrival) };
}

/** A bar runs from the arrival on, and fades over the years in which a vehicle may leave the list. */
function eventBar({ year, retirement }, first, last) {
  const share = (part, whole) => `${100 * clamp(part / whole || 0, 0, 1)}%`;
  const [start, end] = [year, retirement?.last ?? last].map((each) => clamp(each, first, last));
  const solid = share((retirement?.first ?? last) - start, end - start);
  return element("div", { class: "bar", style: `margin-left: ${share(start - first, last - first)}; width: ${share(end - start, last - first)}; --solid: ${solid}` });
}

/** What comes after the chosen year is faint. */
function timeline(world) {
  const events = [...world.types.map((type) => typeEvent(world, type)), ...vehicleEvents(world)];
  const yearOf = ({ year }) => year ?? Number.MAX_SAFE_INTEGER;
  events.sort((first, second) => yearOf(first) - yearOf(second) || first.date?.localeCompare(second.date) || 0);
  const [first, last] = timelineSpan(events.map(yearOf));
  const rows = events.map((event) => {
    const date = event.year <= 1 ? "always" : event.date ?? "never";
    const row = [cell(date), cell(dim(event.how)), cell(event.date && eventBar(event, first, last))];
    return [event.title, row, `${event.isVehicle ? "of-vehicle" : "of-type"} ${event.year > world.year ? "later" : ""}`];
  });
  return table("timeline", ["Type or vehicle", "Arrives", "How", `${first} to ${last}`], rows);
}
