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
const NEXT_MARKS = {
  applied: ["interview", "rejected", "withdrawn"],
  interview: ["interview", "offer", "rejected", "withdrawn"],
  offer: ["withdrawn"],
};
const MOST_EVENTS = 24;
const MOST_COPIES = 40;

const part = (title, ...content) => [element("h3", {}, title), ...content];
const note = (text) => text && element("small", {}, text);
const chips = (children) => element("div", { className: "chips" }, children);
const placesOf = (posting) => [posting.location, ...(posting.otherLocations?.split(" | ") ?? [])].filter(Boolean);

function factList(facts) {
  const items = facts
    .filter(([, value]) => value)
    .map(([name, value, detail]) => element("div", {}, element("dt", {}, name), element("dd", {}, value, note(detail))));
  return element("dl", { className: "facts" }, items);
}

function jobFacts(job) {
  const languages = new Intl.DisplayNames("en", { type: "language" });
  const countries = job.isOpenToAll ? "Anywhere" : firstFew((job.country ?? []).map(countryName).sort(), 12);
  return factList([
    ["Yearly pay", job.pay || job.statedPay || "Not stated", job.pay && job.statedPay],
    ["Role", job.role?.map(roleName).join(", ")],
    ["Level", inWords(job.level)],
    ["Experience", job.years === null ? "Not stated" : counted(job.years, "year")],
    ["Type", inWords(job.type)],
    ["Visa", { true: "Sponsored", false: "Not sponsored", null: "Not stated" }[job.visa]],
    ["Open to", countries || "Not stated"],
    ["Places", placesOf(job).length > 1 && placesOf(job).join("; ")],
    ["Languages", job.languages?.map((code) => languages.of(code)).join(", ")],
  ]);
}

function skillLists(job) {
  const required = job.requiredSkills ?? [];
  const others = (job.skills ?? []).filter((skill) => !required.includes(skill));
  const chip = (skill) =>
    job.matchedSkills?.includes(skill)
      ? element("span", { className: "badge", title: "You have this" }, `✓ ${skill}`)
      : element("span", { className: "badge plain" }, skill);
  const lists = [["Required skills", required], [required.length ? "Also named" : "Skills", others]];
  return lists.flatMap(([title, skills]) => (skills.length ? part(title, chips(skills.map(chip))) : []));
}

function postingFacts(job) {
  const isOpen = job.status === "open";
  const times = (number) => ["No", "Once"][number] ?? `${number} times`;
  const chance =
    job.chance === null
      ? ["No estimate", "Needs a company board, and 30 closures in all"]
      : [`${Math.round(job.chance * 100)}%`, `From its age and its company (${roleName(job.chanceBasis)})`];
  return factList([
    ["Job first posted", day(job.posted)],
    ["Last seen", day(job.lastSeen), job.isUnconfirmed && "Its board has given no trusted answer since"],
    // The chance is for this age. A repost is younger than its job.
    isOpen ? ["Age of this posting", job.age ? counted(job.age, "day") : "Under a day", `On ${day(report.asOf)}`] : [],
    isOpen ? ["Chance open 7 days on", ...chance] : [],
    ["Reposted", times(job.reposts)],
    ["Reopened", times(job.reopenings)],
    ["Given a newer date", isOpen && (job.isRedated ? "Yes" : "No")],
    ["Pay changed", job.hasChangedPay ? "Yes" : "No"],
  ]);
}

/** With the job's earlier life: its postings that came before this one and have ended. */
function timeline(job, others) {
  const lives = [...others.filter((other) => other.status !== "open" && other.firstSeen < job.firstSeen), job];
  const events = lives.flatMap((posting) => (posting.events ?? []).toReversed().map((event) => [posting, ...event]));
  const items = events
    .sort((a, b) => a[1] - b[1])
    .slice(-MOST_EVENTS)
    .map(([posting, seconds, event, detail]) =>
      element(
        "li",
        { className: posting === job ? "" : "earlier" },
        element("strong", {}, event === "first_seen" && posting.isRepost ? "Posted again" : (EVENT_NAMES[event] ?? event)),
        element("time", {}, day(seconds)),
        note(posting !== job && ["An earlier posting", posting.source, posting.location].filter(Boolean).join(" · ")),
        note(detail && capitalised(detail)),
      ),
    );
  const leftOut = lives.reduce((sum, posting) => sum + posting.eventCount, 0) - items.length;
  return [element("ol", { className: "timeline" }, items), note(leftOut > 0 && `${counted(leftOut, "earlier event")} not shown.`)];
}

function copyList(others) {
  const items = others.slice(0, MOST_COPIES).map((other) => {
    const facts = [...placesOf(other), other.pay, other.status].filter(Boolean);
    return element("li", {}, sourceLink(other.source, other.url), ` · ${facts.join(" · ")}`);
  });
  const leftOut = others.length - items.length;
  return [element("ul", { className: "copies" }, items), note(leftOut > 0 && `${leftOut} more not shown.`)];
}

function commandList(job) {
  const commands = (NEXT_MARKS[report.stages[job.job]] ?? ["saved", "applied", "hidden"]).map((mark) => markCommand(job.key, mark));
  const items = [...commands, `jobmarket show ${job.key}`].map((command) =>
    element("li", {}, element("code", {}, command), copyButton(command, "Copy")),
  );
  return element("ul", { className: "commands" }, items);
}

function jobDetails(job, others, closeButton) {
  return element(
    "div",
    {},
    element("div", { className: "dialog-top" }, chips(badges(job)), closeButton),
    element("h2", { id: "job-title" }, job.title),
    element("p", { className: "lead" }, [job.company, placeOf(job)].filter(Boolean).join(" · ")),
    job.fit !== null && element("p", { className: "fit" }, element("strong", {}, `Fit ${job.fit}`), " ", element("span", {}, job.fitReason)),
    sourceLink(`${job.url ? "Read it on" : "From"} ${job.source}`, job.url, "out primary"),
    part("The job", jobFacts(job)),
    skillLists(job),
    part("In your terminal", commandList(job), note("A mark shows on this page after the next run.")),
    part("The posting", postingFacts(job)),
    part("Timeline", ...timeline(job, others)),
    others.length > 0 && part("The job's other postings", ...copyList(others)),
  );
}

/** Returns the function that opens or closes it, as the address asks. */
function startJobDialog(postings) {
  const dialog = byId("job");
  // A job that was opened here is closed by going back, so that Back does not open it again.
  const leave = () => (history.state?.isJob ? history.back() : go({ job: null }, { replace: true }));
  dialog.addEventListener("close", () => !dialog.open && address().has("job") && leave());
  // The content fills the dialog, so a click on the dialog itself is one on its backdrop.
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.addEventListener("click", ({ target }) => {
    const key = !target.closest("a, [data-copy]") && target.closest("[data-job]")?.dataset.job;
    if (key) go({ job: key }, { state: { isJob: true } });
  });

  return function draw() {
    const key = address().get("job");
    const job = key && postings.find((posting) => posting.key === key);
    if (!job) return dialog.close();
    const others = postings.filter((other) => other.job === job.job && other !== job).sort((a, b) => a.merit - b.merit);
    const close = element("button", { type: "button", autofocus: true, onclick: () => dialog.close() }, "Close");
    dialog.replaceChildren(jobDetails(job, others, close));
    dialog.showModal();
    dialog.scrollTop = 0;
  };
}
