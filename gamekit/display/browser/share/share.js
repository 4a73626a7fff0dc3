// The browser's half of share.py. export/browser/packed.js is joined to it.

const JPEG_QUALITY = 0.85;

const download = (name, pieces) => saveFile(name, pieces, "text/html");

// It comes out upright, no larger than a game needs, and without the camera's notes, which may say where it was.
async function redrawn(view, longest) {
  const picture = await createImageBitmap(new Blob([view]));
  const scale = Math.min(1, longest / Math.max(picture.width, picture.height));
  const [width, height] = [picture.width, picture.height].map((side) => Math.max(1, Math.round(side * scale)));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(picture, 0, 0, width, height);
  picture.close();
  const type = view.getUint16(0) === 0xffd8 ? "image/jpeg" : "image/png";
  return (await new Promise((resolve) => canvas.toBlob(resolve, type, JPEG_QUALITY))).arrayBuffer();
}

// Each may return an `answer` and `buffers`.
const JOBS = {
  showLink,
  download: ({ name }, buffers) => download(name, buffers),
  redraw: async ({ longest }, views) => ({ buffers: await Promise.all(views.map((view) => redrawn(view, longest))) }),
  listFiles: async ({ site }) => ({ answer: Object.keys((await fetchedIndex(site)).files) }),

  // The same file as html_file.py makes, from what the site has for playing a link.
  async assemble({ name, site, language }, game) {
    const { parts, players } = await fetchedIndex(site);
    const page = fetched(new URL(players[language] ?? players.en, site));
    download(name, [...(await Promise.all([page, partsAsElements(site, parts)])).flat(), ...game]);
  },
};

export default {
  render({ model, el }) {
    const button = document.createElement("button");
    button.className = "jupyter-widgets jupyter-button widget-button gamekit-share";
    const label = () => Object.assign(button, { textContent: model.get("label"), title: model.get("hint") });
    button.onclick = async () => {
      button.disabled = true;
      const cells = (await notebookOf(model, el))?.model.sharedModel.cells ?? [];
      model.send({ pressed: true, page: cells.map(({ id, source, cell_type }) => [id, source, cell_type]) });
    };
    // Every cell and window that shows the game hears of a job, but only one of them was pressed.
    const work = async ({ job, ...details }, given) => {
      if (!button.disabled) return;
      if (job === "finish") return void (button.disabled = false);
      try {
        const { answer, buffers } = (await JOBS[job](details, given)) ?? {};
        model.send({ answer }, undefined, buffers);
      } catch (error) {
        model.send({ error: error.message });
      }
    };
    model.on("change", label);
    model.on("msg:custom", work);
    el.append(label());
    return () => {
      model.off("change", label);
      model.off("msg:custom", work);
    };
  },
};
