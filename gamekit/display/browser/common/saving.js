// Put before the script of each widget that gives the user a file.

const MS_TO_FINISH_SAVING = 60_000;

function saveFile(name, pieces, type = "") {
  const href = URL.createObjectURL(new Blob(pieces, { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, MS_TO_FINISH_SAVING, href);
}
