// Formulas in a card's words. The typesetter is fetched when the first one is shown.
const ADDRESS = new URL(TYPESETTER, document.currentScript.src);
const escaped = (text) => text.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
let fetching;

// A chart's words as HTML if they have a formula, as Python writes those of the rest of a card.
export function withFormulas(text) {
  let html = "";
  let done = 0;
  for (const found of text.includes("$") ? text.matchAll(new RegExp(FORMULA, "g")) : []) {
    if (!found[1]) continue;
    const tex = escaped(found[1]);
    html += `${escaped(text.slice(done, found.index))}<span class="gm-tex" data-tex="${tex}">${tex}</span>`;
    done = found.index + found[0].length;
  }
  return html && html + escaped(text.slice(done));
}

export async function typeset(card) {
  const waiting = () => [...card.querySelectorAll(".gm-tex")].filter((span) => !span.firstElementChild);
  if (!waiting().length) return;
  fetching ??= new Promise((done) => {
    const failed = () => {
      fetching = undefined;
      done();
    };
    document.head.append(Object.assign(document.createElement("script"), { src: ADDRESS, onload: done, onerror: failed }));
  });
  await fetching;
  for (const span of waiting()) globalThis.katex?.render(span.dataset.tex, span, { throwOnError: false });
}
