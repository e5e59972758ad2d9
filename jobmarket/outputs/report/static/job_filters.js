// Which posting stands for a job. The facts come from `queries/page_postings.sql`, which holds the rules.

const isSilent = (value) => value === null || value.length === 0;

/** By the name of a menu: whether a posting has the value chosen there. "none" asks for those that are silent. */
const FILTERS = {
  group: (posting, group) =>
    ({ watched: posting.isWatched, related: posting.isRelated, marked: posting.mark })[group],
  status: (posting, status) => (status === "new" ? posting.isNew : posting.status === status),
  fit: (posting, least) => posting.fit >= Number(least),
  role: (posting, role) => posting.role?.includes(role),
  level: (posting, level) => (posting.level ?? "none") === level,
  mode: (posting, mode) => (posting.mode ?? "none") === mode,
  country: (posting, country) =>
    country === "none"
      ? !posting.isOpenToAll && isSilent(posting.country)
      : posting.isOpenToAll || posting.country?.includes(country),
  years: (posting, most) => (most === "none" ? posting.years === null : posting.withinYears.includes(Number(most))),
  visa: (posting, answer) => posting.visa === { yes: true, no: false, none: null }[answer],
  pay(posting, least) {
    const isStated = Boolean(posting.pay || posting.statedPay);
    return { stated: isStated, none: !isStated }[least] ?? posting.payRank >= Number(least);
  },
};

const withoutAccents = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").normalize("NFC");

/** As `jobmarket jobs` reads them: quotes make a phrase, a short word matches whole, and a long one a word's start. */
function wordPatterns(typed) {
  return [...typed.normalize("NFC").matchAll(/["“]([^"”]*)["”]?|\S+/g)]
    .map(([word, quoted]) => (quoted ?? word).trim())
    .filter(Boolean)
    .map((phrase) => {
      const letters = withoutAccents(phrase).replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/\s+/g, "\\s+");
      const start = /^\w/.test(phrase) ? "\\b" : "";
      const end = [...phrase].length <= report.longestWholeWord && /\w$/.test(phrase) ? "\\b" : "";
      return new RegExp(start + letters + end, "i");
    });
}

function searchText(posting) {
  const { title, company, location, otherLocations, skills } = posting;
  return (posting.searchText ??= withoutAccents([title, company, location, otherLocations, skills?.join(", ")].join("|")));
}

/** Of each job, the posting of most merit that passes every test. They stay in the order of `postings`. */
function matching(postings, choices) {
  const patterns = wordPatterns(choices.words);
  const tests = Object.entries(FILTERS).filter(([name]) => choices[name] && choices[name] !== "any");
  const passing = postings.filter(
    (posting) =>
      posting.hasJobStatus &&
      tests.every(([name, test]) => test(posting, choices[name])) &&
      patterns.every((pattern) => pattern.test(searchText(posting))),
  );
  const best = new Map();
  for (const { job, merit } of passing) best.set(job, Math.min(merit, best.get(job) ?? merit));
  return passing.filter(({ job, merit }) => merit === best.get(job));
}

/** `order` is "best", or a field with a minus for largest first. A job without the value goes last either way. */
function sorted(jobs, order) {
  if (order === "best") return jobs;
  const [field, direction] = order.startsWith("-") ? [order.slice(1), -1] : [order, 1];
  const collator = new Intl.Collator("en");
  return jobs.sort(({ [field]: a }, { [field]: b }) => {
    if (isSilent(a) || isSilent(b)) return isSilent(a) - isSilent(b);
    return direction * (typeof a === "number" ? a - b : collator.compare(a, b));
  });
}
