// The arcade's file holds the games, the player's page and Python, each as a packed element.

const PARTS = ["loader", "glue", "wasm", "library", "bundle"];
const unpacked = (id) => gunzipped(fromAscii85(document.getElementById(id).textContent));
const asText = async (id) => new TextDecoder().decode(await unpacked(id));
const cards = document.querySelector("main");

async function fromThisFile() {
  const parts = await Promise.all(PARTS.map(async (id) => [id, await unpacked(id)]));
  return { parts: Object.fromEntries(parts), player: await asText("player") };
}

try {
  const entries = JSON.parse(await asText("games"));
  cards.append(...gameCards(entries, JSON.parse(document.body.dataset.texts), fromThisFile));
} catch (error) {
  cards.textContent = document.body.dataset.broken;
  console.error(error);
}
