// The filters, the order, the page and the open job live in the address, so that reload, Back and bookmarks keep them.
// They are in its query, which the links between sections leave alone.

const address = () => new URLSearchParams(location.search);

/** A value of null takes its name out. Whatever draws from the address listens for "popstate". */
function go(changes, { replace = false, state = null } = {}) {
  const url = new URL(location);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  history[replace ? "replaceState" : "pushState"](state, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}
