// Mends to the theme's pages, for keyboards and for paper.

// Whatever scrolls sideways must be reachable by keyboard.
function reachScrollers() {
  for (const box of document.querySelectorAll("div.math, pre, .pst-scrollable-table-container")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}

export function mendTheme() {
  addEventListener("load", () => document.fonts.ready.then(reachScrollers));
  addEventListener("resize", reachScrollers);
  addEventListener("toggle", reachScrollers, true);

  // On a phone the Contents are a drawer, which would stay over the section that was asked for.
  document.querySelector(".bd-sidebar-secondary")?.addEventListener("click", ({ target }) => {
    if (target.closest("a")) document.getElementById("pst-secondary-sidebar-checkbox").checked = false;
  });

  const page = document.documentElement.dataset;
  const choice = Object.assign(document.createElement("label"), { className: "gm-unsolved", innerHTML: '<input type="checkbox" autocomplete="off">' });
  choice.append("Print this chapter without its solutions");
  choice.addEventListener("change", ({ target }) => document.documentElement.toggleAttribute("data-unsolved", target.checked));
  document.querySelector("#exercises > h2")?.after(choice);
  let [opened, theme] = [[]];
  addEventListener("beforeprint", () => {
    [theme, page.theme] = [theme ?? page.theme, "light"]; // paper is white
    opened = [...document.querySelectorAll("article details:not([open], .hide, .gm-more)")].filter((fold) => !fold.querySelector("textarea"));
    for (const fold of opened) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of opened) fold.open = false;
    [page.theme, theme] = [theme ?? page.theme];
  });
}
