// The cache that holds the saved book. The page fills it, and the service worker serves from it.
// A file is [address, hash, size], and is kept under its hash, so two releases can stand side by side.
const AT_ONCE = 4;
const NAMED_BY_CONTENT = /-[0-9a-f]{12}\./;
const BOOKS = "gamemath-book-";
// The editions share one copy of the interpreter, in a cache of its own.
const COMMON = "gamemath-interpreter";
export const isCommon = (address) => address.includes("_runtime/python-");
const addressesIn = async (name) => ((await caches.has(name)) ? (await (await caches.open(name)).keys()).map(({ url }) => url) : []);

// An interpreter stays for as long as a saved book lists it.
async function tidyCommon() {
  const wanted = [];
  for (const name of (await caches.keys()).filter((each) => each.startsWith(BOOKS))) {
    const shelf = new Shelf(name.slice(BOOKS.length));
    wanted.push(...((await shelf.files()) ?? []).map((file) => shelf.keyOf(file)));
  }
  const held = await addressesIn(COMMON);
  for (const url of held.filter((each) => !wanted.includes(each))) await (await caches.open(COMMON)).delete(url);
  if (!held.some((url) => wanted.includes(url))) await caches.delete(COMMON);
}

async function hashOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 6);
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Shelf {
  constructor(root) {
    this.root = root;
    this.name = BOOKS + root;
    this.listKey = new URL("saved.json", root).href;
  }

  keyOf([address, hash]) {
    return new URL(NAMED_BY_CONTENT.test(address) ? address : `${address}?${hash}`, this.root).href;
  }

  async get(key) {
    return (await caches.match(key, { cacheName: this.name })) ?? caches.match(key, { cacheName: COMMON });
  }

  // The files of the last save that was finished.
  async files() {
    return (await this.get(this.listKey))?.json();
  }

  // Every cache that this book, or an earlier release of it, has made.
  async names() {
    return (await caches.keys()).filter((name) => name.endsWith(this.root));
  }

  async missing(files) {
    const have = new Set([...(await addressesIn(this.name)), ...(await addressesIn(COMMON))]);
    return files.filter((file) => !have.has(this.keyOf(file)));
  }

  // Whether all the files of a finished save are still there.
  async isWhole() {
    const files = await this.files();
    return Boolean(files) && !(await this.missing(files)).length;
  }

  // Fetches what is missing, so a save that was cut short carries on from there.
  async fill(files, progress = () => {}) {
    const [cache, common] = [await caches.open(this.name), await caches.open(COMMON)];
    const waiting = await this.missing(files);
    const weigh = (listed) => listed.reduce((sum, [, , size]) => sum + size, 0);
    let left = weigh(waiting);
    const work = async () => {
      for (let file = waiting.pop(); file; file = waiting.pop()) {
        await (isCommon(file[0]) ? common : cache).put(this.keyOf(file), await this.#checked(file));
        left -= file[2];
        progress(1 - left / weigh(files));
      }
    };
    const ends = await Promise.allSettled(Array.from({ length: AT_ONCE }, work));
    const failure = ends.find(({ reason }) => reason);
    if (failure) throw failure.reason;
  }

  // Python may be on the device already.
  async #checked([address, hash]) {
    const url = new URL(address, this.root);
    const sources = [() => caches.match(url), () => fetch(url, { cache: "reload" })];
    for (const source of sources) {
      const response = await source();
      const bytes = response?.ok && (await response.arrayBuffer());
      if (bytes && (await hashOf(bytes)) === hash) return new Response(bytes, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
    }
    throw new Error(`${address} did not arrive whole`);
  }

  // A deleted cache keeps its room while anything still holds it, so it is emptied first.
  async remove() {
    for (const name of await this.names()) {
      const cache = await caches.open(name);
      await Promise.all((await cache.keys()).map((key) => cache.delete(key)));
      await caches.delete(name);
    }
    await tidyCommon();
  }

  // These files are now the saved book, and all else goes.
  async settle(files) {
    const cache = await caches.open(this.name);
    const wanted = new Set(files.map((file) => this.keyOf(file)));
    for (const { url } of await cache.keys()) if (!wanted.has(url)) await cache.delete(url);
    await cache.put(this.listKey, new Response(JSON.stringify(files)));
    for (const name of await this.names()) if (name !== this.name) await caches.delete(name);
    await tidyCommon();
  }
}
