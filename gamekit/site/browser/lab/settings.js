// What lite.py wrote for this page, in the language of the address.

const configElement = document.getElementById("jupyter-config-data");
export const config = JSON.parse(configElement.textContent);
const site = config.gamekit;
export const askedFor = new URLSearchParams(location.search).get("path");
export const KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel";

// That of the notebook in the address, or else as it was last time.
function chooseLanguage() {
  const key = `gamekit language ${config.baseUrl}`;
  const [top, folder] = askedFor?.split("/") ?? [];
  const known = (code) => (Object.hasOwn(site.languages, code) ? code : site.language);
  try {
    if (top) localStorage.setItem(key, known(folder));
    return known(localStorage.getItem(key));
  } catch {
    return known(folder);
  }
}

export const language = chooseLanguage();
export const { texts, menus, home, start } = site.languages[language];
// JupyterLab has not read its settings yet. A pupil's own choice in Settings still wins.
config.settingsOverrides["@jupyterlab/translation-extension:plugin"] = { locale: menus };
config.litePluginSettings[KERNEL_PLUGIN].loadPyodideOptions.env = { GAMEKIT_LANGUAGE: language };
configElement.textContent = JSON.stringify(config);
