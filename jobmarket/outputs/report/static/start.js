async function unpackPostings() {
  const text = atob(report.postings);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const [names, rows, pay] = await new Response(json).json();
  const blank = Object.fromEntries([...names, "pay", "statedPay", "searchText"].map((name) => [name, null]));
  return rows.map((row) => {
    const posting = { ...blank };
    names.forEach((name, index) => (posting[name] = row[index]));
    [posting.pay, posting.statedPay] = pay[posting.payIndex];
    return posting;
  });
}

/** Only the browser knows how long after its writing the page is read. */
function sayIfStale() {
  const hours = (Date.now() / 1000 - report.asOf) / 3600;
  if (!report.asOf || hours < report.staleAfterHours) return;
  document.documentElement.dataset.stale = "true";
  byId("stale-for").textContent = counted(Math.round(hours / 24), "day");
  byId("stale").hidden = false;
  for (const state of document.querySelectorAll("#sources .good")) {
    Object.assign(state, { className: "", textContent: `OK on ${day(report.asOf)}` });
  }
}

async function startJobs() {
  const postings = await unpackPostings();
  if (!postings.length) return;
  for (const draw of [startJobTable(postings), startJobDialog(postings)]) {
    addEventListener("popstate", draw);
    draw();
  }
}

sayIfStale();
// The PDF export waits for this.
startJobs()
  .catch(console.error)
  .then(drawVisibleCharts)
  .then(() => (document.documentElement.dataset.ready = "true"));
