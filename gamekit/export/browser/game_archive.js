// Reads what game_archive.py writes. It may be a stranger's, so nothing in it is taken on trust.

const isText = (value) => typeof value === "string";
const isSide = (value) => Number.isInteger(value) && value >= 50 && value <= 2000;
const MODULE_PATH = /^(\p{XIDC}+\/)*\p{XIDC}+\.py$/u;
const VARIABLE = /^[\p{XIDS}_]\p{XIDC}*$/u;

// Each of its `files` has a `name`, and either `content` or the `digest` of a file that was left out.
function readArchive(buffer) {
  const bytes = new Uint8Array(buffer);
  let end = bytes.indexOf(10) + 1;
  const { title, stem, name, language, size, cells, modules, files } = JSON.parse(
    new TextDecoder("utf-8", { fatal: true }).decode(bytes.subarray(0, end)),
  );
  const isSound =
    [title, stem, language, ...cells, ...Object.values(modules)].every(isText) &&
    [cells, size, files].every(Array.isArray) &&
    (name === null || (isText(name) && VARIABLE.test(name))) &&
    /^[\w@-]{1,20}$/.test(language) &&
    size.length === 2 &&
    size.every(isSide) &&
    Object.keys(modules).every((path) => MODULE_PATH.test(path)) &&
    files.every(([path, mark]) => isText(path) && (isText(mark) || (Number.isInteger(mark) && mark >= 0)));
  const read = ([path, mark]) => ({ name: path, ...(isText(mark) ? { digest: mark } : { content: bytes.slice(end, (end += mark)) }) });
  const game = isSound && { title: title.slice(0, 120), stem, name, language, size, cells, modules, files: files.map(read) };
  if (!game || end !== bytes.length) throw new TypeError("This is not a game's archive.");
  return game;
}

function showCode({ title, cells, modules }, parent) {
  for (const [heading, text] of [[title, cells.join("\n\n\n")], ...Object.entries(modules)]) {
    parent.append(
      Object.assign(document.createElement("h3"), { textContent: heading }),
      Object.assign(document.createElement("pre"), { textContent: text }),
    );
  }
}
