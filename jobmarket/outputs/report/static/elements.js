const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);

/** Strings become text nodes, never markup. Children that are null, false or empty are skipped. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

/** Remote OK's terms ask for its name and a link without nofollow. */
function sourceLink(text, url, className = "out") {
  if (!/^https?:\/\//i.test(url ?? "")) return element("span", {}, text);
  return element("a", { href: url, target: "_blank", rel: "noopener", className }, text);
}

function badges(job) {
  const badge = (text, kind) => element("span", { className: `badge ${kind}` }, text);
  const mark = report.stages[job.job] ?? job.mark;
  return [
    mark && badge(capitalised(mark), ["rejected", "withdrawn"].includes(mark) ? "plain" : "solid"),
    job.isNew && badge("New", "new"),
    job.isFavourite && badge("★ Favourite", ""),
    job.isUnconfirmed && badge(`Last seen ${day(job.lastSeen)}`, "doubt"),
    job.status !== "open" && badge(job.status === "closed" ? "Closed" : "Status unknown", "plain"),
  ];
}

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const inWords = (identifier) => identifier && capitalised(identifier.replaceAll("_", " "));
const roleName = (role) => report.roles[role] ?? role;
const firstFew = (names, most) => names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

function dayFormatIn(timeZone) {
  try {
    return new Intl.DateTimeFormat("en-US", { day: "numeric", month: "short", year: "numeric", timeZone });
  } catch {
    // A browser may not know a zone that Python does.
    return dayFormatIn("UTC");
  }
}
const dayFormat = dayFormatIn(report.timezone);
/** As the rest of the page writes it: "5 Sep 2026". */
const day = (seconds) => dayFormat.format(seconds * 1000).replace(/(\w+) (\d+),/, "$2 $1");

const regions = new Intl.DisplayNames("en", { type: "region" });
const countryName = (code) => (/^[A-Z]{2}$/.test(code) ? regions.of(code) : code);
for (const cell of document.querySelectorAll("[data-country]")) cell.textContent = countryName(cell.textContent);

function placeOf(job) {
  return job.place || firstFew((job.country ?? []).map(countryName), 3);
}
