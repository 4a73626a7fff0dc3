// In a frame with no origin and no network, it starts export/sandbox/worker.js, and passes on what that says.

const LONGEST_LINE = 200_000;
const MOST_LINES = 50_000;

onmessage = ({ source, data: { script, request, isTrusted }, ports: [port] }) => {
  if (source !== parent || !port) return;
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  let lines = 0;
  const end = () => {
    worker.terminate();
    port.postMessage(null);
  };
  worker.onerror = end;
  worker.onmessage = ({ data }) => {
    if (isTrusted) port.postMessage(data);
    else if (data === null || ++lines > MOST_LINES) end();
    else if (typeof data === "string" && data.length <= LONGEST_LINE) port.postMessage(data);
  };
  port.onmessage = ({ data }) => worker.postMessage(data);
  worker.postMessage(request);
};
