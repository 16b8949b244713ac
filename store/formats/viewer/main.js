// Connects the keys and buttons, and opens the export inside the page.

async function openFile(file) {
  const problem = byId("problem");
  problem.hidden = true;
  try {
    load(await file.text());
  } catch (error) {
    if (!(error instanceof BadExport || error instanceof DOMException)) throw error;
    problem.hidden = false;
    problem.textContent = `${file.name} was not opened: ${error.message}. ` +
      "Choose a file made by “graphresearcher export --format jsonld”.";
  }
}

const KEYS = {
  "/": () => byId("search").select(),
  "+": () => board.zoomTo(board.zoom * 1.25),
  "=": () => board.zoomTo(board.zoom * 1.25),
  "-": () => board.zoomTo(board.zoom / 1.25),
  0: () => board.zoomTo(1),
  c: listConflicts,
  Escape: back,
};

function actionOf({ key, shiftKey, target }) {
  if (target === byId("search")) {
    const leave = () => board.current?.button.focus();
    return { Enter: leave, ArrowDown: leave, Escape: KEYS.Escape }[key];
  }
  const step = !details.panel.contains(target) && STEPS[key];
  return step ? () => (shiftKey ? board.pan(step) : board.move(step)) : KEYS[key];
}

document.addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (!action || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  event.preventDefault();
  action();
});
byId("search").oninput = (event) => search(event.target.value);
byId("back").onclick = back;
byId("more").onclick = () => enter({ ...state.view, unticked: true });
byId("conflicts").onclick = listConflicts;
byId("zoom-in").onclick = KEYS["+"];
byId("zoom-out").onclick = KEYS["-"];
byId("zoom-reset").onclick = KEYS[0];
byId("open").onclick = () => byId("file").click();
byId("file").onchange = async ({ target }) => {
  if (target.files.length) await openFile(target.files[0]);
  target.value = "";
};
window.addEventListener("resize", show);
load(byId("data").textContent);
