const EVENT_NAMES = {
  first_seen: "First seen",
  edited: "Edited",
  pay_changed: "Pay changed",
  reopened: "Reopened",
  seen_again: "Seen again",
  closed: "Closed",
  left_window: "Left the source's feed",
  expired: "Passed its deadline",
  board_lost: "Its board stopped answering",
};
const dialog = document.getElementById("job");

function factList(facts) {
  const items = facts
    .filter(([, value]) => value)
    .map(([name, value, note]) =>
      element("div", {}, element("dt", {}, name), element("dd", {}, value, note && element("small", {}, note))),
    );
  return element("dl", { className: "facts" }, items);
}

function jobFacts(job) {
  return factList([
    ["Yearly pay", job.pay ?? job.statedPay ?? "Not stated", job.pay && job.statedPay],
    ["Role", job.roles?.join(", ")],
    ["Level", job.level],
    ["Type", job.type],
    ["Remote from", job.isWorldwide && "Anywhere"],
    ["Visa", job.visa],
  ]);
}

function postingFacts(job) {
  const isOpen = job.status === "open";
  const times = (number = 0) => ["No", "Once"][number] ?? `${number} times`;
  const age = job.age ? counted(job.age, "day") : "Under a day";
  const chance =
    job.chance === undefined
      ? ["No estimate", "Needs a company board, and 30 closures in all"]
      : [`${Math.round(job.chance * 100)}%`, `From its age and its company (${job.chanceBasis})`];
  return factList([
    [job.status === "closed" ? "Age when it closed" : "Age", age, `First posted ${day(job.posted)}`],
    isOpen ? ["Chance still open in 7 days", ...chance] : [],
    ["Reposted", times(job.reposts)],
    ["Reopened", times(job.reopenings)],
    ["Given a newer date", isOpen && (job.isRedated ? "Yes" : "No")],
    ["Pay changed", job.hasChangedPay ? "Yes" : "No"],
  ]);
}

function timeline(job) {
  const items = (job.events ?? []).map(([seconds, event, detail]) =>
    element(
      "li",
      {},
      element("strong", {}, EVENT_NAMES[event] ?? event),
      element("time", {}, day(seconds)),
      detail && element("small", {}, capitalised(detail)),
    ),
  );
  return element("ol", { className: "timeline" }, items);
}

function copyList(job) {
  const items = job.copies.map(([source, place, status, url]) =>
    element("li", {}, sourceLink(source, url), ` · ${[place, status].filter(Boolean).join(" · ")}`),
  );
  return element("ul", { className: "copies" }, items);
}

function openJob(job) {
  const part = (title, ...content) => [element("h3", {}, title), ...content];
  const note = (text) => text && element("small", {}, text);
  const chips = (children) => element("div", { className: "chips" }, children);
  const close = element("button", { type: "button", autofocus: true, onclick: () => dialog.close() }, "Close");
  dialog.replaceChildren(
    element(
      "div",
      {},
      element("div", { className: "dialog-top" }, chips(badges(job)), close),
      element("h2", { id: "job-title" }, job.title),
      element("p", { className: "lead" }, [job.company, placeOf(job)].filter(Boolean).join(" · ")),
      sourceLink(`${job.url ? "Read it on" : "From"} ${job.source}`, job.url, "out primary"),
      part("The job", jobFacts(job)),
      job.skills && part("Skills", chips(job.skills.map((name) => element("span", { className: "badge plain" }, name)))),
      part("The posting", postingFacts(job)),
      part("Timeline", timeline(job), note(job.eventsLeftOut)),
      job.copies && part("Copies", copyList(job), note(job.copiesLeftOut)),
      part("Its key", element("code", {}, job.key), note("For jobmarket show KEY, and jobmarket mark KEY saved")),
    ),
  );
  dialog.showModal();
  dialog.scrollTop = 0;
}

// The content fills the dialog, so a click on the dialog itself is one on its backdrop.
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
for (const button of document.querySelectorAll("[data-job]")) {
  button.addEventListener("click", () => openJob(report.jobs[button.dataset.job]));
}
