// The page cannot write to the archive, so it hands over the commands that do.

const markCommand = (key, mark) => `jobmarket mark ${key} ${mark}`;

function copyButton(command, text) {
  const button = element("button", { type: "button", className: "copy", title: command, ariaLabel: `Copy ${command}` }, text);
  button.dataset.copy = command;
  return button;
}

const toast = element("p", { id: "toast", role: "status" });
let toastTimer;
document.addEventListener("click", async ({ target }) => {
  const command = target.closest("[data-copy]")?.dataset.copy;
  if (!command) return;
  let said = "Copied";
  try {
    await navigator.clipboard.writeText(command);
  } catch {
    // Over plain HTTP a page has no clipboard.
    said = "Select and copy";
  }
  toast.replaceChildren(`${said} `, element("code", {}, command));
  // Everything outside an open dialog is inert.
  (target.closest("dialog") ?? document.body).append(toast);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.remove(), 6000);
});
