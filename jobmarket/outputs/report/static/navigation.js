const nav = document.querySelector("nav");

function markCurrentSection() {
  const links = [...nav.children];
  const isAtEnd = scrollY > 0 && innerHeight + scrollY >= document.documentElement.scrollHeight - 2;
  const hasStarted = (link) => document.querySelector(link.hash).getBoundingClientRect().top < innerHeight / 3;
  const current = isAtEnd ? links.at(-1) : (links.findLast(hasStarted) ?? links[0]);
  if (current.hasAttribute("aria-current")) return;
  nav.querySelector("[aria-current]")?.removeAttribute("aria-current");
  current.setAttribute("aria-current", "location");
  nav.scrollLeft = current.offsetLeft - (nav.clientWidth - current.clientWidth) / 2;
}
addEventListener("scroll", markCurrentSection, { passive: true });
markCurrentSection();

for (const button of document.querySelectorAll(".unfold")) {
  const showAll = button.textContent;
  button.addEventListener("click", () => {
    const isFolded = button.previousElementSibling.classList.toggle("folded");
    button.textContent = isFolded ? showAll : "Show fewer";
    button.setAttribute("aria-expanded", !isFolded);
  });
}
