// The box that shows a game's link and its QR code.

const made = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

// A camera reads it best if every dot is the same whole number of the screen's pixels.
function qrCanvas(rows, label) {
  const room = Math.min(innerHeight - 70, innerWidth - 70, 640) * devicePixelRatio;
  const dot = Math.max(1, Math.floor(room / rows.length));
  const side = dot * rows.length;
  const canvas = made("canvas", { width: side, height: side, role: "img", ariaLabel: label });
  canvas.style.width = `${side / devicePixelRatio}px`;
  const context = canvas.getContext("2d");
  context.fillStyle = "#fff";
  context.fillRect(0, 0, side, side);
  context.fillStyle = "#000";
  rows.forEach((row, y) => [...row].forEach((bit, x) => bit === "1" && context.fillRect(x * dot, y * dot, dot, dot)));
  return canvas;
}

function showLink({ link, code, texts }) {
  const field = made("input", { value: link, readOnly: true, ariaLabel: texts.link, onfocus: () => field.select() });
  const copy = made("button", { className: "gamekit-copy-link", autofocus: true }, texts.copy);
  copy.onclick = async () => {
    field.select();
    // A hub on plain http has only the older way.
    const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
    if (isCopied || document.execCommand("copy")) copy.textContent = texts.copied;
  };
  const open = made("a", { href: link, target: "_blank", rel: "noopener noreferrer" }, texts.open);
  const close = made("button", { onclick: () => box.close() }, texts.close);
  const words = made("div", {}, made("h2", {}, texts.title), made("p", {}, texts.about), field);
  words.append(made("nav", {}, copy, open, close), made("p", {}, texts.code));
  const box = made("dialog", { className: "gamekit-link", ariaLabel: texts.link, onclose: () => box.remove() }, words);
  if (code) box.append(qrCanvas(code, texts.code));
  box.dataset.lmSuppressShortcuts = box.dataset.jpSuppressContextMenu = "true";
  document.body.append(box);
  box.showModal();
}
