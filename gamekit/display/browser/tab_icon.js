// JupyterLab swaps its tab's icon to "busy" and back for every message that the kernel takes. Browsers
// fetch the icon each time, which doubles a game's load on the server. With a version, it may be cached.
// Notebook 7 sets the address anew each time, so this does not help there.

function letTabIconsBeCached() {
  for (const icon of document.querySelectorAll("link.favicon")) {
    if (/^http[^?]*$/.test(icon.href)) icon.href += "?v=gamekit";
  }
}
