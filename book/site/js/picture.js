// Saves a card's picture as an image, with the figures, settings and small print that explain it.
import { domToBlob } from "modern-screenshot";
import { download } from "./storage.js";

function settings({ fields }) {
  const said = fields.flatMap((field) => {
    const row = field.closest(".gm-slider, .gm-choice, .gm-seed");
    const value = field.selectedOptions?.[0].text ?? `${field.value} ${row?.querySelector(".gm-unit")?.textContent ?? ""}`;
    return row ? [`${row.querySelector("label").textContent}: ${value.trim().replace(/ (?=[×%]$)/, "")}.`] : [];
  });
  return said.join(" ");
}

async function image({ element, controls }) {
  const copy = (name) => element.querySelector(`[data-slot=${name}]`).cloneNode(true);
  const line = (textContent) => Object.assign(document.createElement("p"), { className: "gm-basis", textContent });
  const sheet = Object.assign(document.createElement("div"), { className: "gm gm-card gm-saved" });
  const { fontSize } = getComputedStyle(element);
  const picture = element.querySelector("[data-slot=picture]");
  sheet.style.cssText = `font-size:${fontSize};width:${picture.clientWidth || element.clientWidth}px`;
  sheet.style.setProperty("--gm-room", getComputedStyle(picture).getPropertyValue("--gm-room"));
  sheet.append(copy("picture"), copy("figures"), copy("parts"), line(settings(controls)), copy("basis"), line(document.title));
  // It is laid out where nobody sees it.
  const offstage = Object.assign(document.createElement("div"), { className: "gm-unseen", inert: true });
  offstage.append(sheet);
  element.after(offstage);
  try {
    return await domToBlob(sheet, { scale: 3, font: false });
  } finally {
    offstage.remove();
  }
}

const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

export function addPicture(explainer) {
  explainer.on("picture", async (button) => {
    if (button.ariaBusy) return;
    button.textContent = "Saving…";
    button.ariaBusy = true;
    await painted(); // the work holds up the page
    try {
      download(`${explainer.name}.png`, await image(explainer), "image/png");
      button.textContent = "Save the picture";
    } catch {
      button.textContent = "This browser cannot: take a screenshot";
    }
    button.ariaBusy = null;
  });
}
