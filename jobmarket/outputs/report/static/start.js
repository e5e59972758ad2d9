async function unpackPostings() {
  const text = atob(report.postings);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = text.charCodeAt(index);
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const [names, rows, pay] = await new Response(json).json();
  // A name for each place in a row, so that no row is copied.
  class Posting {
    searchText = null;
    constructor(row) {
      this.row = row;
    }
    get pay() {
      return pay[this.payIndex][0];
    }
    get statedPay() {
      return pay[this.payIndex][1];
    }
  }
  for (const [index, name] of names.entries()) {
    Object.defineProperty(Posting.prototype, name, { get() { return this.row[index]; } });
  }
  return rows.map((row) => new Posting(row));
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
