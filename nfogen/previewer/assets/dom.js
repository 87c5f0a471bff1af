// Building the page. A set's text only ever becomes a text node or an attribute's value.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

/** Children may be nested lists; null, undefined and false among them are left out, as are such attributes. */
function element(name, attributes, ...children) {
  const made = document.createElement(name);
  const isGiven = (value) => value !== null && value !== undefined && value !== false;
  for (const [key, value] of Object.entries(attributes)) {
    if (isGiven(value)) made.setAttribute(key, value);
  }
  for (const child of children.flat(Infinity)) {
    if (isGiven(child)) made.append(child);
  }
  return made;
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const dim = (...text) => element("span", { class: "dim" }, text);
const code = (text) => element("code", {}, text);

/** Messages quote code between backticks. */
const withCode = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? code(part) : part));

function findingList(findings) {
  const item = (each) =>
    element("li", {},
      element("p", {},
        element("strong", { class: each.severity }, each.severity), " ", withCode(each.message), " ",
        each.rule && dim(`[${each.rule}]`)),
      element("pre", { class: "dim" }, [[each.line, each.excerpt].filter(Boolean).join("   "), ...each.related].join("\n")),
      each.hint && element("p", {}, withCode(each.hint)));
  return element("ul", { class: "findings" }, findings.map(item));
}
