// Saving the book on the device, and noticing a new release.
import { isInsideAnApp, isIos, isSafari, OPEN_IN_BROWSER, tell } from "./notice.js";
import { isCommon, Shelf } from "./shelf.js";

const SAVING = "gamemath:saving"; // in this tab, so that a save carries on from page to page
const FORGETS = "Safari deletes the saved book, and your answers, after seven days without a visit.";
const SAFARI = isIos ? `${FORGETS} A copy added to the Home Screen lasts, but starts empty: open it and save again there.` : FORGETS;
const megabytes = (bytes) => `${Math.ceil(bytes / 1e6)} MB`;

// A browser may show a page from its cache after the files that it needs have left the host.
// Settings are remembered, so the reload loses nothing. It happens once for each release.
export async function followRelease(root, release) {
  try {
    const newest = await (await fetch(new URL("release.json", root), { cache: "no-cache" })).json();
    if (newest === release || sessionStorage.getItem("gamemath:reloaded") === newest) return;
    sessionStorage.setItem("gamemath:reloaded", newest);
    location.reload();
  } catch {
    // There is no network, and this page is the newest to be had.
  }
}

// The page does the fetching, since a browser ends a service worker's install after five minutes.
async function saveEdition(shelf, progress) {
  navigator.storage?.persist?.();
  const files = await (await fetch(shelf.listKey, { cache: "reload" })).json();
  await shelf.fill(files, progress);
  const registration = await navigator.serviceWorker.register(new URL("sw.js", shelf.root));
  await registration.update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!["activated", "redundant"].includes(worker.state)) await new Promise((changed) => (worker.onstatechange = changed));
  if (worker.state === "activated") await shelf.settle(files);
}

const faultOf = (error) => (error.name === "QuotaExceededError" ? "the device has no room" : error.name === "Error" ? error.message : "the connection failed");

// Offers to save the other edition too. Until it is saved, a link to it is tried before it is followed.
function addOtherEdition(root, shelf) {
  const { hreflang, textContent: name } = document.querySelector(".gm-languages a");
  const other = new Shelf(new URL(hreflang === "en" ? ".." : `${hreflang}/`, root).href);
  const button = document.querySelector("[data-action=save-other]");
  const offer = async (isSaved) => {
    const own = isSaved && !(await other.isWhole()) && (await shelf.files());
    const size = own && own.filter(([address]) => !isCommon(address)).reduce((sum, [, , bytes]) => sum + bytes, 0);
    [button.hidden, button.disabled, button.textContent] = [!own, false, `Save ${name} too (${megabytes(size)})`];
  };
  button.addEventListener("click", async () => {
    button.disabled = true;
    try {
      await saveEdition(other, (share) => (button.textContent = `Saving: ${Math.floor(100 * share)}%`));
      if (await other.isWhole()) tell("Both editions now work with no network.");
    } catch (error) {
      tell(`The other edition is not saved (${faultOf(error)}). Save it again to carry on from there.`);
    }
    await offer(true);
  });
  addEventListener("click", async (event) => {
    const link = event.target.closest?.(`a[hreflang=${hreflang}]`);
    if (!link || button.hidden || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const isThere = await fetch(link.href, { method: "HEAD", cache: "no-store" }).then(() => true, () => false);
    if (isThere) location.href = link.href;
    else tell(`The ${name} edition is not saved on this device. When you have a network, save it from the foot of this page.`);
  });
  return offer;
}

export async function addSaving(root, download, stored) {
  const [button, remove] = ["save", "remove"].map((verb) => document.querySelector(`[data-action=${verb}-offline]`));
  const [bar, status] = ["progress", "[role=status]"].map((part) => button.parentElement.querySelector(part));
  const workers = location.protocol === "file:" ? undefined : navigator.serviceWorker;
  const size = `It takes about ${megabytes(download)} to download, and ${megabytes(stored)} of room.`;
  const shelf = new Shelf(root.href);
  const offerOther = addOtherEdition(root, shelf);
  const say = (state, text) => {
    button.dataset.state = state;
    button.textContent = state === "saved" ? "Saved on this device" : `Save the book on this device (${megabytes(download)})`;
    button.disabled = ["saved", "saving", "unavailable"].includes(state);
    [bar.hidden, remove.hidden, status.textContent] = [state !== "saving", !["saved", "failed"].includes(state), text];
    offerOther(state === "saved");
  };
  const ours = async () => (await workers.getRegistrations()).find(({ scope }) => scope === root.href);

  // Nothing is called saved until it has been looked for.
  async function look(fault = "") {
    const registration = await ours();
    if (registration?.active && (await shelf.isWhole())) {
      const lasts = await navigator.storage?.persisted?.();
      say("saved", `The book works with no network. ${isSafari ? SAFARI : lasts ? "" : "The browser may clear it if the device runs out of room."}`);
    } else if (fault || registration || (await caches.has(shelf.name))) {
      say("failed", `The saved book is not complete${fault && ` (${fault})`}. Save it again to carry on from there. It still works online.`);
    } else say("ready", isSafari ? `${size} ${SAFARI}` : size);
  }

  async function save() {
    say("saving", "Saving…");
    let fault = "";
    try {
      sessionStorage.setItem(SAVING, root);
      await saveEdition(shelf, (share) => ([bar.value, button.textContent] = [share, `Saving: ${Math.floor(100 * share)}%`]));
    } catch (error) {
      fault = faultOf(error);
      if (leaving) return;
    }
    await look(fault);
    sessionStorage.removeItem(SAVING);
  }

  button.parentElement.hidden = false;
  if (!workers) return say("unavailable", isInsideAnApp ? OPEN_IN_BROWSER : "Saving needs an https address, and a window that is not private.");
  say("ready", size);
  let leaving = false;
  addEventListener("beforeunload", () => (leaving = true, setTimeout(() => (leaving = false), 2000)));
  button.addEventListener("click", save);
  remove.addEventListener("click", async () => {
    await (await ours())?.unregister();
    await shelf.remove();
    await look();
  });
  workers.addEventListener("controllerchange", () => button.dataset.state === "failed" && look());
  try {
    await (sessionStorage.getItem(SAVING) === root.href ? save() : look());
  } catch {
    say("unavailable", isInsideAnApp ? OPEN_IN_BROWSER : "This browser does not let the book keep anything.");
  }
}
