// The views that the build stored for an explainer (see stored.py), by their settings.
export const keyOf = (setting) => JSON.stringify(Object.entries(setting).sort(([a], [b]) => (a < b ? -1 : 1)));

async function unpacked(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export class StoredViews {
  data = null; // the result of the card's heavy work, which Python is given
  #views = new Map();
  #pieces;
  #fetching;
  #again = ""; // after a failure, it keeps a damaged copy in the cache from being used

  constructor(card, start) {
    this.url = card.querySelector("[data-views]").dataset.views;
    this.start = start;
  }

  get(key) {
    return key === keyOf({}) ? this.start : this.#whole(this.#views.get(key));
  }

  #whole(data) {
    if (Array.isArray(data)) return data[0]?.constructor === Object ? data.map((each) => this.#whole(each)) : data;
    if (data?.constructor !== Object) return data;
    if ("$" in data) return this.#whole(this.#pieces[data.$]);
    if ("+" in data) return data["+"].map((part) => this.#whole(part)).join("");
    return Object.fromEntries(Object.entries(data).map(([name, value]) => [name, this.#whole(value)]));
  }

  // It says whether they arrived. After a failure the next call tries again.
  load() {
    return (this.#fetching ??= new Promise((done, failed) => {
      const script = Object.assign(document.createElement("script"), { src: this.url + this.#again, fetchPriority: "high" });
      [script.onload, script.onerror] = [() => done(script.views), failed];
      document.head.append(script);
    }).then(unpacked).then(({ views, pieces, data }) => {
      this.#pieces = pieces;
      this.data = data;
      for (const [setting, view] of views) this.#views.set(keyOf(setting), view);
      return (this.loaded = true);
    }, () => {
      [this.#fetching, this.#again] = [null, `?${Date.now()}`];
      dispatchEvent(new Event("gm-missing"));
    }));
  }
}
