// The browser's half of share.py.

const MS_TO_SAVE = 60_000;

export default {
  render({ model, el }) {
    const button = document.createElement("button");
    button.className = "jupyter-widgets jupyter-button widget-button gamekit-share";
    const label = () => Object.assign(button, { textContent: model.get("label"), title: model.get("hint") });
    button.onclick = () => {
      button.disabled = true;
      model.send({});
    };
    // Every cell and window that shows the game hears the answer, but only one of them asked.
    const answered = ({ name }, buffers) => {
      if (!button.disabled) return;
      button.disabled = false;
      if (!name) return;
      const link = document.createElement("a");
      link.download = name;
      link.href = URL.createObjectURL(new Blob(buffers, { type: "text/html" }));
      link.click();
      setTimeout(URL.revokeObjectURL, MS_TO_SAVE, link.href);
    };
    model.on("change", label);
    model.on("msg:custom", answered);
    el.append(label());
    return () => {
      model.off("change", label);
      model.off("msg:custom", answered);
    };
  },
};
