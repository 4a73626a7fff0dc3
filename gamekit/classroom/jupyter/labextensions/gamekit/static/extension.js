// For a JupyterLab on a server. The site has a module of this name too, in site/browser/lab/.

import { lessonsPlugin } from "./lessons.js";

export function plugins(shared) {
  // Only a server that keeps nothing has this. binder/configure.py writes it.
  const { gamekit } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const activate = async (app) => gamekit && (await import("./binder.js")).offerMyWork(app, JSON.parse(gamekit));
  return [lessonsPlugin(shared), { id: "gamekit:binder", autoStart: true, activate }];
}
