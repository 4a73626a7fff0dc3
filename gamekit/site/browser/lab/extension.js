// The site's part of the JupyterLab extension. The modules that are not in this folder are those that a
// server has too, from classroom/jupyter/labextensions/gamekit/static/.

import { keepTheAddress } from "./address.js";
import { driveClass } from "./drive.js";
import { addStyle } from "./elements.js";
import { answerEveryFileRequest, filesAreReachable } from "./kernel_files.js";
import { giveEachNotebookAKernel, letStopInterrupt, startPythonEarly, watchKernels } from "./kernels.js";
import { lessonsPlugin } from "./lessons.js";
import { Pupils } from "./pupils.js";
import { KERNEL_PLUGIN, askedFor, start } from "./settings.js";
import { fetchShipped } from "./shipped.js";
import { whoIsWorking } from "./who.js";
import { showWork } from "./work_bar.js";

addStyle("site.css");
const shipping = fetchShipped();

// Each cell's editor writes CodeMirror's whole style sheet again, and the browser would then restyle the page.
const { get, set } = Object.getOwnPropertyDescriptor(Node.prototype, "textContent");
Object.defineProperty(HTMLStyleElement.prototype, "textContent", {
  get,
  set(text) {
    if (text !== get.call(this)) set.call(this, text);
  },
});

export async function plugins(shared) {
  // An isolated page has another kind of worker.
  const opensNotebook = !askedFor || askedFor.endsWith(".ipynb");
  if (opensNotebook && !crossOriginIsolated) startPythonEarly((await shared("@jupyterlite/pyodide-kernel")).PyodideKernel);
  const lite = await shared("@jupyterlite/services");
  const { IServiceWorkerManager } = await shared("@jupyterlite/apputils");
  const { ILocalForage } = await shared("@jupyterlite/localforage");
  const { IDefaultDrive } = await shared("@jupyterlab/services");
  const { IRouter } = await shared("@jupyterlab/application");
  const { Widget } = await shared("@lumino/widgets");
  let pupil;

  // JupyterLab waits for its drive, so it shows nothing until the pupil is known.
  const chooseDrive = async (_, { localforage }) => {
    const Drive = driveClass(lite, await shipping);
    pupil = await whoIsWorking(new Pupils(localforage, (storageName) => new Drive({ storageName, localforage })));
    await pupil.drive.followTheSite();
    return pupil.drive;
  };

  const activate = async (app, kernelSpecs, kernelClient, serviceWorker, router) => {
    answerEveryFileRequest(lite.DriveContentsProcessor);
    letStopInterrupt(kernelClient, lite.DriveContentsProcessor);
    keepTheAddress(app, router);
    giveEachNotebookAKernel(app.serviceManager.sessions);
    showWork(app, pupil, Widget);
    await app.activatePlugin(KERNEL_PLUGIN);
    watchKernels(app, kernelSpecs, pupil.drive, filesAreReachable(serviceWorker));
    if (!askedFor) app.restored.then(() => app.commands.execute("filebrowser:open-path", { path: start }));
  };

  return [
    lessonsPlugin(shared),
    { id: "gamekit:drive", autoStart: true, provides: IDefaultDrive, requires: [ILocalForage], activate: chooseDrive },
    { id: "gamekit:site", autoStart: true, requires: [lite.IKernelSpecs, lite.IKernelClient, IServiceWorkerManager, IRouter], activate },
  ];
}
