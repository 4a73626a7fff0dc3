// Jupyter swaps its tab's icon to "busy" and back for every message that the kernel takes. Browsers
// fetch the icon each time, which doubles a game's load on the server. With a version, it may be cached.

function letTabIconsBeCached() {
  for (const icon of document.querySelectorAll("link.favicon")) {
    const set = (address) => icon.setAttribute("href", address.replace(/^http[^?]*$/, "$&?v=gamekit"));
    set(icon.href);
    // Notebook 7 sets the address anew each time, and the fetch starts before any observer hears of it.
    Object.defineProperty(icon, "href", { get: () => icon.getAttribute("href"), set, configurable: true });
  }
}
