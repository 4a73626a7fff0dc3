// The league's section. sections.py has its other half.

function playLeague(chosen) {
  if (!chosen.length) return;
  const rules = fromFiles([...document.querySelector("#league-rules").files]);
  const folder = (name, children) => ({ name, list: async () => children });
  openSection("league", folder("", [folder("drop", chosen), folder("rules", rules)]), (element) => {
    element.className = "";
    element.append(make("progress", ""));
    return { show: (data) => element.replaceChildren(...leagueView(data, () => playLeague(chosen))) };
  });
}

function leagueView({ problem, done, all, words, rows, notes, race }, again) {
  if (problem) return [Object.assign(make("p", "problem", problem), { role: "alert" })];
  if (!rows) return [make("p", "", Object.assign(make("progress", ""), { max: all, value: done }), ` ${words}`)];
  const row = ([place, name, score, label, faults]) => make("tr", "", [`${place}.`, name, score, [label, ...faults].join("\n\n").trim()].map((text) => make("td", "", text)));
  return [
    raceView(readArchive(fromBase64(race).buffer)),
    ...notes.map((note) => make("p", "problem", note)),
    // It is shut, so that it does not give the winner away before the race.
    make("details", "", make("summary", "", texts.leagueTable), make("table", "", rows.map(row))),
    button("choose", texts.leagueAgain, again),
  ];
}

function raceView(game) {
  const stage = make("div", "", make("progress", ""));
  sitesPlayer().then(
    (player) => stage.replaceChildren(playerFrame(game, player)),
    () => stage.replaceChildren(make("p", "problem", texts.broken)),
  );
  return stage;
}

for (const input of document.querySelectorAll("#league .drop input")) {
  input.onclick = () => void startOnce();
  input.onchange = () => {
    playLeague(fromFiles([...input.files]));
    input.value = "";
  };
}

// What is dropped anywhere else is marked.
document.querySelector("#league").ondrop = (event) => {
  event.stopPropagation();
  playLeague(droppedIn(event));
};
