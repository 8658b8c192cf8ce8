// Text that survives a reload, and text saved as a file. Nothing here leaves the browser.
//
// This module alone touches the lasting storage. A write changes only what the reader changed, after reading
// what is there. Looking at something writes nothing. Nothing is replaced until its old value is safe.
//
// Some hosts drop the .html from an address, and the saved book does not. So a page's entries may be
// under either spelling: its present one is read first, and is the one that is written.
// The editions share one storage, under the English addresses.
import { isInsideAnApp, OPEN_IN_BROWSER, tell } from "./notice.js";

const ROOT = new URL("..", document.currentScript.src).pathname;
const BOOK = ROOT.replace(new RegExp(`(/)${document.documentElement.lang}/$`), (own, top) => (own === "/en/" ? own : top));
const pathname = location.pathname.replace(ROOT, BOOK);
const [HERE, THERE] = [pathname, pathname.endsWith(".html") ? pathname.slice(0, -5) : `${pathname}.html`].map((path) => `gamemath:${path}:`);

export function recall(name) {
  try {
    return localStorage.getItem(HERE + name) ?? localStorage.getItem(THERE + name);
  } catch {
    return null;
  }
}

// The names of the entries that begin in some way.
export function names(start) {
  try {
    const keys = Object.keys(localStorage);
    return [...new Set([HERE, THERE].flatMap((page) => keys.filter((key) => key.startsWith(page + start)).map((key) => key.slice(page.length))))].sort();
  } catch {
    return [];
  }
}

export function recallData(name) {
  try {
    return JSON.parse(recall(name));
  } catch {
    return null;
  }
}

// Says whether the text could be kept: a private window may refuse.
export function remember(name, text) {
  try {
    const wasThere = localStorage.getItem(HERE + name) === null;
    if (text === null) localStorage.removeItem(HERE + name);
    else localStorage.setItem(HERE + name, text);
    if (wasThere) localStorage.removeItem(THERE + name);
    return true;
  } catch {
    return false;
  }
}

// Rewrites an entry's data as it is now, which another tab may have changed. Null removes it.
export function change(name, rewrite) {
  const data = rewrite(recallData(name));
  return remember(name, data === null ? null : JSON.stringify(data));
}

// Whether this is the first time, on any page of the book. Without a storage it never is.
export function isFirstTime(name) {
  try {
    const key = `gamemath:${BOOK}:${name}`;
    return localStorage.getItem(key) === null && !localStorage.setItem(key, "done");
  } catch {
    return false;
  }
}

// What this tab alone needs to know after a reload, or in the other edition.
export function noteForTab(name, text) {
  try {
    sessionStorage.removeItem(HERE + name); // a note that does not fit must not leave an older one
    if (text !== null) sessionStorage.setItem(HERE + name, text);
  } catch {
    // The page then opens as it would for anyone.
  }
}

export function tabNote(name) {
  try {
    return sessionStorage.getItem(HERE + name);
  } catch {
    return null;
  }
}

export function download(name, text, type = "text/plain") {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  if (isInsideAnApp) tell(OPEN_IN_BROWSER);
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

// Copies a box's text, and says so on the button.
export async function copy(box, button) {
  box.select();
  // A page on plain http has no navigator.clipboard.
  const copied = navigator.clipboard ? await navigator.clipboard.writeText(box.value).then(() => true, () => false) : document.execCommand("copy");
  button.label ??= button.textContent;
  button.textContent = copied ? "Copied" : "Selected: copy it from the box";
  setTimeout(() => (button.textContent = button.label), 4000);
}
