// Run by Deno for `run_in_pyodide`, in a folder with Pyodide. main.py reads given.zip, and writes made.zip.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const python = await loadPyodide({ indexURL: import.meta.dirname, env: { PYTHONHASHSEED: "0" } });
python.FS.writeFile("given.zip", readFileSync("given.zip"));
try {
  python.runPython(readFileSync("main.py", "utf8"));
  writeFileSync("made.zip", python.FS.readFile("made.zip"));
} catch {
  console.error(python.runPython("import sys; repr(sys.last_exc)"));
  process.exitCode = 1;
}
