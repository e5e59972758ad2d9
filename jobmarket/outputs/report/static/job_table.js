let pageSize = innerWidth > 720 ? 15 : 8;
const LARGEST_FIRST = ["payRank", "posted", "fit"];

function jobRow(job) {
  const text = element("span", {}, job.title);
  const title = element("button", { type: "button", className: "title", ariaHasPopup: "dialog" }, text);
  const cells = {
    ...(job.fit !== null && { score: element("strong", {}, String(job.fit)) }),
    company: job.company,
    place: placeOf(job),
    pay: job.pay,
    posted: day(job.posted),
    source: sourceLink(job.source, job.url),
    mark: copyButton(markCommand(job.key, "saved"), "Copy"),
  };
  const row = element(
    "tr",
    {},
    element("th", { scope: "row" }, title, badges(job), note(job.fitReason)),
    Object.entries(cells).map(([className, content]) => element("td", { className }, content)),
  );
  row.dataset.job = job.key;
  return row;
}

function nameCountries(menu) {
  const countries = [...menu.options].filter((option) => /^[A-Z]{2}$/.test(option.value));
  for (const option of countries) option.text = countryName(option.value);
  menu.options[0].after(...countries.sort((a, b) => a.text.localeCompare(b.text)));
}

/** In words, for print, where the form is not shown. */
function describeFilters(form) {
  const menus = [...form.querySelectorAll("select")].filter((menu) => menu.value !== "any");
  const parts = menus.map((menu) => `${menu.labels[0].firstChild.data}: ${menu.selectedOptions[0].text}`);
  return [...parts, form.elements.words.value].filter(Boolean).map((part) => ` · ${part}`).join("");
}

/** Returns the function that draws what the address asks for. The controls only change the address. */
function startJobTable(postings) {
  const [form, table] = [byId("filters"), byId("job-table")];
  const fields = [...form.elements];
  const sorters = [...document.querySelectorAll("[data-sort]")];
  const orders = sorters.flatMap(({ dataset }) => (dataset.sort === "best" ? [] : [dataset.sort, `-${dataset.sort}`]));
  const defaults = Object.fromEntries(fields.map((field) => [field.name, field.value]));
  if (!matching(postings, defaults).length) defaults.group = "any";
  const shown = { order: "best", page: 1, pages: 1, asked: null };

  function readAddress() {
    for (const field of fields) {
      const value = address().get(field.name) ?? defaults[field.name];
      // An earlier report's menu may have had this amount or place. Dropping it would widen the search unseen.
      if (field.options && ![...field.options].some((option) => option.value === value)) {
        field.add(new Option(countryName(value), value));
      }
      if (field.value !== value) field.value = value;
      field.classList.toggle("chosen", value !== defaults[field.name]);
    }
    shown.order = orders.includes(address().get("sort")) ? address().get("sort") : "best";
    return Object.fromEntries(new FormData(form));
  }

  function draw() {
    const choices = readAddress();
    // Rows that stay keep the keyboard's focus while a job is open.
    const asked = JSON.stringify([choices, shown.order, address().get("page")]);
    if (asked === shown.asked) return;
    const jobs = sorted(matching(postings, choices), shown.order);
    const pages = Math.max(1, Math.ceil(jobs.length / pageSize));
    const page = Math.min(pages, Math.max(1, parseInt(address().get("page")) || 1));
    Object.assign(shown, { asked, page, pages });
    table.tBodies[0].replaceChildren(...jobs.slice((page - 1) * pageSize, page * pageSize).map(jobRow));
    table.hidden = !jobs.length;
    byId("no-jobs").hidden = jobs.length > 0;
    byId("job-count").textContent = counted(jobs.length, "job");
    byId("job-count").dataset.filters = describeFilters(form);
    byId("clear").hidden = !form.querySelector(".chosen");
    if (byId("more-filters").querySelector(".chosen")) byId("more-filters").open = true;
    const isWhole = choices.group === "marked" || (choices.group === "watched" && ["open", "new"].includes(choices.status));
    byId("left-out")?.toggleAttribute("hidden", isWhole);
    byId("words-note").hidden = !choices.words.trim();
    drawPager();
    drawOrder();
  }

  function drawPager() {
    byId("page").textContent = `Page ${shown.page} of ${shown.pages.toLocaleString("en")}`;
    byId("page").parentElement.hidden = shown.pages === 1;
    // Not `disabled`, which would drop the keyboard's focus on the last page.
    byId("previous").setAttribute("aria-disabled", shown.page === 1);
    byId("next").setAttribute("aria-disabled", shown.page === shown.pages);
  }

  function drawOrder() {
    byId("best").hidden = shown.order === "best";
    for (const button of table.querySelectorAll("[data-sort]")) {
      const order = { [button.dataset.sort]: "ascending", [`-${button.dataset.sort}`]: "descending" }[shown.order];
      button.parentElement.ariaSort = order ?? null;
    }
  }

  function choose(choices, how) {
    const all = Object.entries(defaults).map(([name, usual]) => [name, (choices[name] ?? usual) === usual ? null : choices[name]]);
    go({ ...Object.fromEntries(all), page: null }, how);
  }

  function turn(pages) {
    const page = shown.page + pages;
    if (page < 1 || page > shown.pages) return;
    go({ page: page === 1 ? null : page });
    if (table.getBoundingClientRect().top < 0) byId("job-count").scrollIntoView();
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    const choices = Object.fromEntries(new FormData(form));
    // Marked jobs are wanted whatever became of them, as with `jobs --marked`.
    if (target.name === "group" && target.value === "marked") choices.status = "any";
    // Back undoes a whole search, not a letter of it.
    choose(choices, { replace: target.name === "words" && address().has("words") });
  });
  byId("previous").onclick = () => turn(-1);
  byId("next").onclick = () => turn(1);
  byId("clear").onclick = () => choose({});
  byId("widen").onclick = () => {
    choose({ group: "any", status: "any", words: form.elements.words.value });
    form.elements.words.focus();
  };
  for (const link of document.querySelectorAll("a.more")) {
    link.onclick = (event) => {
      event.preventDefault();
      choose(link.dataset);
      byId("jobs").scrollIntoView();
    };
  }
  for (const button of sorters) {
    button.onclick = () => {
      const field = button.dataset.sort;
      const [first, second] = LARGEST_FIRST.includes(field) ? [`-${field}`, field] : [field, `-${field}`];
      go({ sort: field === "best" ? null : shown.order === first ? second : first, page: null });
    };
  }

  nameCountries(form.elements.country);
  byId("more-filters").open = innerWidth > 720;
  return draw;
}
