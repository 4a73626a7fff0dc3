// The sandbox that a page plays a game in. `player` is the frame's page, and `fromParent` in player.js takes `given`.

function gameFrame(player, given, port = new MessageChannel().port2) {
  // As in sound.js, for an iPad's silent switch. Safari ignores it from a frame of another origin.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  const frame = document.createElement("iframe");
  frame.setAttribute("sandbox", "allow-scripts");
  Object.assign(frame, { title: given.game.title, allow: "fullscreen *; autoplay *", srcdoc: player });
  const handOver = () => {
    frame.contentWindow.postMessage({ kept: {}, ...given }, "*", [port]);
    frame.focus();
  };
  frame.addEventListener("load", handOver, { once: true });
  return frame;
}
