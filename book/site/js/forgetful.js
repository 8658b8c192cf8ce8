// This runs before any other script. A card in a frame gets a storage that begins empty and is
// forgotten, so that neither it nor the theme meets what the reader keeps in the book, or a refusal.
if (new URLSearchParams(location.search).has("embed")) {
  document.documentElement.classList.add("gm-embedded");
  for (const name of ["localStorage", "sessionStorage"]) {
    const held = new Map();
    const getItem = (key) => held.get(key) ?? null;
    const setItem = (key, text) => held.set(key, `${text}`);
    Object.defineProperty(window, name, { value: { getItem, setItem, removeItem: (key) => held.delete(key) } });
  }
}
