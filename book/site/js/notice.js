// What the page says when something cannot work here, and the browsers in which that is so.
const agent = navigator.userAgent;
export const isIos = /iPhone|iPad/.test(agent) || (navigator.platform === "MacIntel" && navigator.maxTouchPoints > 1);
export const isSafari = isIos || (/Macintosh.*Safari/.test(agent) && !/Chrome|Firefox/.test(agent));
export const isInsideAnApp =
  /Instagram|FBAN|FBAV|FB_IAB|Snapchat|LinkedInApp|Line\/|musical_ly|; wv\)/.test(agent) || (/iPhone|iPad/.test(agent) && !/Safari/.test(agent));
export const OPEN_IN_BROWSER = "The browser inside this app may not save anything. Open this page in your browser, from the app’s menu.";

// A line that stays until it is closed. It is at the top, clear of the buttons at the page's foot.
export function tell(text) {
  document.querySelector(".gm-told")?.remove();
  const line = Object.assign(document.createElement("p"), { className: "gm gm-told", role: "alert", textContent: text });
  const close = Object.assign(document.createElement("button"), { type: "button", textContent: "Close" });
  close.addEventListener("click", () => line.remove());
  line.append(close);
  (document.fullscreenElement?.closest(".gm-card") ?? document.body).append(line);
}

export function explainDownloads() {
  const isDownload = (target) => target.closest?.("a[download], a[href^='blob:'], .btn-download-source-button");
  if (isInsideAnApp) addEventListener("click", ({ target }) => isDownload(target) && tell(OPEN_IN_BROWSER), true);
}
