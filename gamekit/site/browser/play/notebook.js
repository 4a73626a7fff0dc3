// Writes a game as one notebook, which the visitor downloads. Nothing is put among the work on this site.

// Python, Jupyter or a browser could run these unasked, and nobody can read them in the notebook first.
const RUNNABLE = /\.(py[cow]?|pth|so|whl|zip|egg|ipynb|x?html?|m?js)[. ]*$/i;
// A game may name ../puzzles/words.json, or ../../art/cat.png. Anything else stays under the notebook's folder.
const PLAIN_PATH = /^(\.\/|(\.\.\/){1,3}(?=art\/|puzzles\/))?([^./\\:\p{C}][^/\\:\p{C}]*(\/(?!$)|$))+$/u;

const addingFiles = (notice) => `from base64 import b64decode
from pathlib import Path


def add_file(name, content):
    file = Path(name)
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    elif file.read_bytes() != content:
        print(${JSON.stringify(notice)}.format(name=name))`;

function notebookFile(game, texts) {
  const heading = game.title.replace(/[<>[\]`$\\*_&#|~\p{C}\p{Zl}\p{Zp}]+/gu, " ").trim();
  const code = [...cellsForFiles(game, texts), ...game.cells, ...(game.name ? [`${game.name}.beside()`] : [])];
  const cells = [
    { cell_type: "markdown", source: `# ${heading}\n\n${texts.warning}` },
    ...code.map((source) => ({ cell_type: "code", source, outputs: [], execution_count: null })),
  ];
  const notebook = {
    cells: cells.map((cell, number) => ({ id: `shared-${number}`, metadata: {}, ...cell })),
    metadata: { kernelspec: { name: "python3", display_name: "Python 3", language: "python" } },
    nbformat: 4,
    nbformat_minor: 5,
  };
  const stem = game.stem.replace(/[^\p{L}\p{N}_-]+/gu, "_").slice(0, 40) || "game";
  // With the name of the visitor's own notebook, it would be taken for another version of that.
  return new File([JSON.stringify(notebook, null, 1)], `shared_${stem}.ipynb`, { type: "application/x-ipynb+json" });
}

// They write nothing until the visitor runs them, and never over a file. Every copy of the lessons has the site's pictures.
function cellsForFiles({ files, modules }, texts) {
  const add = (name, content) => `add_file(${JSON.stringify(name)}, ${content})`;
  const pictures = files.filter(({ content }) => content).map(({ name, content }) => {
    if (RUNNABLE.test(name) || !PLAIN_PATH.test(name)) throw new UserError("unfit", name);
    return add(name, `b64decode("${btoa(Array.from(content, (byte) => String.fromCharCode(byte)).join(""))}")`);
  });
  const code = Object.entries(modules).map(([name, text]) => add(name, `"""\\\n${text.replace(/\\|"(?="|$)/g, "\\$&")}""".encode()`));
  return pictures.length + code.length ? [[addingFiles(texts.kept), ...pictures].join("\n\n\n"), ...code] : [];
}
