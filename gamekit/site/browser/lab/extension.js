// A JupyterLab extension, in the form that its build tool would give one.

const configElement = document.getElementById("jupyter-config-data");
const config = JSON.parse(configElement.textContent);
const site = config.gamekit;
const askedFor = new URLSearchParams(location.search).get("path");
const KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel";

// That of the notebook in the address, or else as it was last time.
function chooseLanguage() {
  const key = `gamekit language ${config.baseUrl}`;
  const [top, folder] = askedFor?.split("/") ?? [];
  const known = (code) => (Object.hasOwn(site.languages, code) ? code : site.language);
  try {
    if (top && folder !== "shared") localStorage.setItem(key, known(folder));
    return known(localStorage.getItem(key));
  } catch {
    return known(folder);
  }
}

const language = chooseLanguage();
const { texts, menus, home, start } = site.languages[language];
// JupyterLab has not read its settings yet. A pupil's own choice in Settings still wins.
config.settingsOverrides["@jupyterlab/translation-extension:plugin"] = { locale: menus };
config.litePluginSettings[KERNEL_PLUGIN].loadPyodideOptions.env = { GAMEKIT_LANGUAGE: language };
configElement.textContent = JSON.stringify(config);

let sharedModules;
const shared = async (name) => (await Object.values(sharedModules[name])[0].get())();

async function plugins() {
  const { IKernelSpecs, IKernelClient, DriveContentsProcessor } = await shared("@jupyterlite/services");
  const { IServiceWorkerManager } = await shared("@jupyterlite/apputils");
  const activate = async (app, kernelSpecs, kernelClient, serviceWorker) => {
    answerEveryFileRequest(DriveContentsProcessor);
    letStopInterrupt(kernelClient, DriveContentsProcessor);
    keepWork(app);
    nameTheNotebookInTheAddress(app);
    giveEachNotebookAKernel(app.serviceManager.sessions);
    await app.activatePlugin(KERNEL_PLUGIN);
    watchKernels(app, kernelSpecs, filesAreReachable(serviceWorker));
    app.restored.then(() => welcome(app));
  };
  const requires = [IKernelSpecs, IKernelClient, IServiceWorkerManager];
  return { id: "gamekit:site", autoStart: true, requires, activate };
}

(window._JUPYTERLAB ??= {}).gamekit = {
  init: (modules) => void (sharedModules = modules),
  get: () => plugins().then((plugin) => () => plugin),
};
