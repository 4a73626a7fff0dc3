// Run by Deno while the site is built, in a folder with Pyodide and the libraries.

import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const python = await loadPyodide({ indexURL: import.meta.dirname, env: { PYTHONHASHSEED: "0" } });
const libraries = new Uint8Array(readFileSync("libraries.zip"));
python.unpackArchive(libraries, "zip", { extractDir: "/lib/python3.14/site-packages" });
try {
  writeFileSync("compiled.zip", python.pyimport("gamekit.site.kernel.precompile").precompile().toJs());
} catch {
  console.error(python.runPython("import sys; repr(sys.last_exc)"));
  process.exitCode = 1;
}
