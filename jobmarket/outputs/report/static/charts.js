// `ast` makes Vega interpret its expressions, since the page's security policy forbids eval.
const EMBED_OPTIONS = { actions: false, renderer: "svg", ast: true, defaultStyle: false };
const drawnCharts = new WeakMap();

function legend(spec, rows) {
  const names = [...new Set(rows.map((row) => row.series))].filter(Boolean);
  const range = (channel) => spec.layer.map((layer) => layer.encoding[channel]?.scale.range).find(Boolean);
  const [colours, dashes] = [range("color"), range("strokeDash")];
  const svg = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const items = names.map((name, index) => {
    const [swatch, line] = [svg("svg"), svg("path")];
    line.setAttribute("d", "M0 5h22");
    Object.assign(line.style, {
      stroke: colours[index],
      strokeWidth: dashes ? 2 : 9,
      strokeDasharray: dashes?.[index].join(" ") ?? "none",
    });
    swatch.append(line);
    return element("li", {}, swatch, name);
  });
  return names.length > 0 && element("ul", { className: "legend" }, items);
}

function utcDate(text) {
  const [year, month, date] = text.split("-").map(Number);
  return { year, month, date, utc: true };
}

/** Ticks on the data's own dates: left alone, Vega repeats a month's label over a short span. */
function withDateTicks(spec, rows, width) {
  const dates = [...new Set(rows.map((row) => row.value !== null && row.date))].filter(Boolean).sort();
  const step = Math.ceil(dates.length / Math.max(2, Math.floor(width / 100)));
  const copy = structuredClone(spec);
  for (const { encoding } of dates.length ? copy.layer : []) {
    encoding.x.axis.values = dates.filter((_, index) => (dates.length - 1 - index) % step === 0).map(utcDate);
  }
  return copy;
}

async function drawChart(holder) {
  const width = holder.clientWidth;
  const earlier = drawnCharts.get(holder);
  if (!width || earlier?.width === width) return;
  const { spec, views } = report.charts[holder.dataset.chart];
  const rows = views[holder.dataset.view].map((row) =>
    row.isCountry ? { ...row, [row.series ? "series" : "name"]: countryName(row.series ?? row.name) } : { ...row },
  );
  const plot = element("div", {});
  // Given a step, Vega-Lite warns that it cannot fit the height.
  const height = spec.height.step ? spec.height.step * rows.length : spec.height;
  const sized = { ...withDateTicks(spec, rows, width), width, height, datasets: { rows } };
  const embedding = vegaEmbed(plot, sized, EMBED_OPTIONS);
  drawnCharts.set(holder, { width, embedding });
  await embedding;
  if (drawnCharts.get(holder).embedding === embedding) holder.replaceChildren(legend(spec, rows) || "", plot);
  (await earlier?.embedding)?.finalize();
}

async function drawVisibleCharts() {
  for (const holder of document.querySelectorAll(".view:not([hidden]) .chart")) {
    // One chart's failure must not cost the others.
    await drawChart(holder).catch(console.error);
    // Let the page answer the user between charts.
    await new Promise((resume) => setTimeout(resume));
  }
}

for (const menu of document.querySelectorAll(".panel-head select")) {
  menu.addEventListener("change", () => {
    const views = menu.closest(".panel").querySelectorAll(".view");
    views.forEach((view, index) => (view.hidden = index !== menu.selectedIndex));
    views[menu.selectedIndex].querySelectorAll(".chart").forEach(drawChart);
  });
}

let resizeTimer;
addEventListener("resize", () => {
  clearTimeout(resizeTimer);
  resizeTimer = setTimeout(drawVisibleCharts, 150);
});
