// The projects of the latest marking, as the arcade's cards, with a rubric. projects.py is the other half.

const POINTS = "gamekit-points:";
const inProjects = (selector) => document.querySelector(`#projects ${selector}`);
let projectsSource;

// Only points are stored, under a fingerprint of the hand-in.
function storedPoints({ key }) {
  try {
    return { ...JSON.parse(localStorage.getItem(POINTS + key)) };
  } catch {
    return {};
  }
}

function rubricView(entry, rubric, onChange) {
  const leaveRubric = () => document.activeElement.closest(".rubric") && document.querySelector(".game-stage > *").focus();
  const criterion = ([key, heading, levels]) => {
    const give = (points) => {
      // A second time takes it back: no points yet is not the same as 0.
      choices[points].checked = entry.points[key] !== points;
      entry.points[key] = choices[points].checked ? points : undefined;
      try {
        localStorage.setItem(POINTS + entry.key, JSON.stringify(entry.points));
      } catch {
        notKept.hidden = false;
      }
      onChange();
    };
    // Arrows and Space would change a radio button, but are meant for the game. Digits give the points.
    const onkeydown = (event) => {
      if (/^(Arrow| $)/.test(event.key)) {
        event.preventDefault();
        leaveRubric();
      } else if (/^\d$/.test(event.key) && choices[event.key] && !(event.ctrlKey || event.metaKey || event.altKey || event.repeat)) {
        give(Number(event.key));
        choices[event.key].focus();
      }
    };
    const choices = levels.map((_, points) => tag("input", { type: "radio", name: key, checked: entry.points[key] === points }));
    const labels = levels.map((words, points) => {
      // The game keeps the keyboard, which a label would give to its button.
      const onclick = (event) => {
        if (event.target !== choices[points]) event.preventDefault();
        give(points);
        leaveRubric();
      };
      return tag("label", { onclick }, choices[points], tag("b", {}, `${points}`), ` ${words}`);
    });
    return tag("fieldset", { onkeydown, onmousedown: (event) => event.preventDefault() }, tag("legend", {}, heading), ...labels);
  };
  const notKept = tag("p", { className: "problem", role: "alert", hidden: true }, texts.notKept);
  return tag(
    "aside",
    { className: "rubric" },
    ...entry.problems.map((words) => tag("p", { className: "problem" }, words)),
    tag("dl", {}, ...entry.evidence.flatMap(([heading, value]) => [tag("dt", {}, heading), tag("dd", {}, `${value}` || "–")])),
    tag("p", { className: "small" }, texts.aboutRubric),
    ...rubric.map(criterion),
    notKept,
  );
}

// The site's own player, as for a link.
async function sitesPlayer() {
  const { parts, players } = await fetchedIndex(new URL("..", location));
  const page = await fetched(new URL(`../${players[document.documentElement.lang] ?? players.en}`, location));
  const paths = Object.fromEntries(Object.entries(parts).map(([name, { path }]) => [name, path]));
  return { parts: await fetchParts(paths), player: new TextDecoder().decode(page) };
}

function closeProjects(source) {
  if (source === projectsSource) inProjects(".work").hidden = true;
}

function showArcade(source, lines) {
  if (source === projectsSource) inProjects("[role=status]").replaceChildren(...lines.map((line) => tag("div", {}, line)));
}

async function saveArcade(source, lines, games) {
  try {
    const site = new URL("..", location);
    const { page } = await fetchParts({ page: details().arcade });
    saveFile("arcade.html", [page, ...(await partsAsElements(site, (await fetchedIndex(site)).parts)), games], "text/html");
    showArcade(source, [texts.arcadeSaved, ...lines]);
  } catch {
    showArcade(source, [texts.arcadeFailed]);
  }
}

function showProjects(source, entries, rubric) {
  if (!sources.has(source)) return;
  const tell = async (message) => (await python)?.({ source, message });
  const sums = entries.map(() => tag("b"));
  const ticks = entries.map(({ isChosen, game }) => tag("input", { type: "checkbox", checked: isChosen, disabled: !game }));
  const count = () => {
    entries.forEach(({ points }, index) => {
      const given = rubric.map(([key]) => points[key]).filter(Number.isInteger);
      const most = rubric.reduce((sum, [, , levels]) => sum + levels.length - 1, 0);
      const sum = given.length === rubric.length ? `${given.reduce((a, b) => a + b)} / ${most}` : texts.partly;
      sums[index].textContent = given.length ? sum : texts.noPoints;
    });
    tell({ do: "points", points: entries.map(({ points }) => points) });
  };
  const readPoints = () => {
    for (const entry of entries) entry.points = storedPoints(entry);
    count();
  };
  const cards = gameCards(entries, texts, sitesPlayer, (entry) => rubricView(entry, rubric, count));
  cards.forEach((card, index) => {
    card.querySelector("p:not(.game-picture p)").append(...entries[index].problems.map((words) => tag("small", {}, words)));
    card.append(tag("div", { className: "project-marks" }, tag("label", {}, ticks[index], texts.inArcade), sums[index]));
  });
  projectsSource = source;
  readPoints();
  showArcade(source, []);
  inProjects(".game-cards").replaceChildren(...cards);
  inProjects(".work").hidden = false;
  inProjects(".marks").onclick = () => tell({ do: "download", what: "marks" });
  inProjects(".arcade").onclick = () =>
    tell({ do: "arcade", chosen: ticks.flatMap(({ checked }, index) => (checked ? [index] : [])), names: inProjects(".names").checked });
  inProjects(".forget").onclick = () => {
    if (!confirm(texts.forgetSure)) return;
    for (const key of Object.keys(localStorage)) if (key.startsWith(POINTS)) localStorage.removeItem(key);
    readPoints();
  };
}
