const PAGE_SIZE = innerWidth > 720 ? 15 : 8;
const FACETS = ["roles", "level", "mode", "countries"];
const LARGEST_FIRST = ["payRank", "posted"];

/** Lower case and without accents, so that "zurich" finds "Zürich". */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const valuesOf = (job, facet) => [job[facet] ?? []].flat();

function searchText(job) {
  const words = [job.title, job.company, placeOf(job), job.source, job.roles, job.skills];
  return (job.searchText ??= folded(words.flat().join(" ")));
}

function matching(fields) {
  const words = folded(fields.words.value).split(/\s+/).filter(Boolean);
  const [group, status] = [fields.group.value, fields.status.value];
  const facets = FACETS.map((facet) => [facet, fields[facet].value]).filter(([, value]) => value);
  return report.jobs.filter(
    (job) =>
      (!group || (group === "marked" ? job.mark : job.group === group)) &&
      (!status || (status === "new" ? job.isNew : job.status === status)) &&
      (!fields.paid.checked || job.pay || job.statedPay) &&
      facets.every(([facet, value]) => valuesOf(job, facet).includes(value) || (facet === "countries" && job.isWorldwide)) &&
      words.every((word) => searchText(job).includes(word)),
  );
}

/** A job without the value goes last in either direction. */
function sorted(jobs, field, direction) {
  const collator = new Intl.Collator("en");
  return jobs.sort(({ [field]: a }, { [field]: b }) => {
    if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
    return direction * (typeof a === "number" ? a - b : collator.compare(a, b));
  });
}

function jobRow(job) {
  const text = element("span", {}, job.title);
  const title = element("button", { type: "button", className: "title", ariaHasPopup: "dialog" }, text);
  const cells = [job.company, placeOf(job), job.pay, day(job.posted), sourceLink(job.source, job.url)];
  return element(
    "tr",
    { onclick: (event) => event.target.closest("a") || openJob(job) },
    element("th", { scope: "row" }, title, badges(job)),
    cells.map((content) => element("td", {}, content)),
  );
}

function fillMenus(fields) {
  for (const facet of FACETS) {
    const values = new Set(report.jobs.flatMap((job) => valuesOf(job, facet)));
    const options = [...values].map((value) => new Option(facet === "countries" ? countryName(value) : value, value));
    fields[facet].append(...options.sort((a, b) => a.text.localeCompare(b.text)));
  }
}

/** In words, for print, where the form is not shown. */
function describeFilters(form) {
  const menus = [...form.querySelectorAll("select")].filter((menu) => menu.value);
  const { words, paid } = form.elements;
  const parts = [...menus.map((menu) => menu.selectedOptions[0].text), words.value, paid.checked && "States pay"];
  return parts.filter(Boolean).map((part) => ` · ${part}`).join("");
}

function startJobTable(form) {
  const byId = (id) => document.getElementById(id);
  const fields = form.elements;
  const table = byId("job-table");
  const state = { field: "posted", direction: -1, page: 0, pages: 1 };

  function show(page) {
    const jobs = sorted(matching(fields), state.field, state.direction);
    state.pages = Math.max(1, Math.ceil(jobs.length / PAGE_SIZE));
    state.page = page;
    table.tBodies[0].replaceChildren(...jobs.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map(jobRow));
    table.hidden = !jobs.length;
    byId("no-jobs").hidden = jobs.length > 0;
    byId("job-count").textContent = counted(jobs.length, "job");
    byId("job-count").dataset.filters = describeFilters(form);
    byId("page").textContent = `Page ${page + 1} of ${state.pages}`;
    byId("page").parentElement.hidden = state.pages === 1;
    // Not `disabled`, which would drop the keyboard's focus on the last page.
    byId("previous").setAttribute("aria-disabled", page === 0);
    byId("next").setAttribute("aria-disabled", page === state.pages - 1);
    for (const button of table.querySelectorAll("[data-sort]")) {
      const order = state.direction > 0 ? "ascending" : "descending";
      if (button.dataset.sort === state.field) button.parentElement.setAttribute("aria-sort", order);
      else button.parentElement.removeAttribute("aria-sort");
    }
  }

  function turn(pages) {
    if (state.page + pages < 0 || state.page + pages >= state.pages) return;
    show(state.page + pages);
    if (table.getBoundingClientRect().top < 0) byId("job-count").scrollIntoView();
  }

  function choose(group, status, words = "") {
    form.reset();
    fields.group.value = group;
    fields.status.value = status;
    fields.words.value = words;
    show(0);
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.parentElement.addEventListener("input", () => show(0));
  byId("previous").onclick = () => turn(-1);
  byId("next").onclick = () => turn(1);
  byId("widen").onclick = () => {
    choose("", "", fields.words.value);
    fields.words.focus();
  };
  for (const link of document.querySelectorAll("a.more")) {
    link.onclick = () => choose(link.dataset.group, link.dataset.status);
  }
  for (const button of table.querySelectorAll("[data-sort]")) {
    button.onclick = () => {
      const field = button.dataset.sort;
      state.direction = field === state.field ? -state.direction : LARGEST_FIRST.includes(field) ? -1 : 1;
      state.field = field;
      show(0);
    };
  }

  fillMenus(fields);
  choose(matching(fields).length ? "watched" : "", "open");
}

if (report.jobs.length) startJobTable(document.getElementById("filters"));
