// Fills the sheets that open over the game: the level list, the ending and the results code.
// Outside text enters the page only as text nodes.
"use strict";

const CHAT_MESSAGE_LENGTH = 2000;
const MOST_PLAYERS_NAMED = 3;

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(id: string) => HTMLInputElement} */
const fieldById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(change: number) => string} */
const signed = (change) => `${change < 0 ? "−" : "+"}${Math.abs(change)}`;

/** @type {(level: Level) => number} */
const treasureIn = (level) => tilesOf(level).split(String(TILE.treasure)).length - 1;

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @param {string} name */
function sprite(name) {
  const made = element("i", "sprite");
  made.style.setProperty("--index", String(SPRITES.indexOf(name)));
  return made;
}

const openSheet = () => document.querySelector(".sheet:not([hidden])");

/** Opens this sheet alone, or none. @param {string | null} id */
function showSheet(id) {
  for (const sheet of document.querySelectorAll(".sheet"))
    sheet.toggleAttribute("hidden", sheet.id !== id);
  byId("app").inert = id !== null;
  if (id) byId(id).querySelector("div")?.focus();
  // A hidden button would keep the focus until the next paint, and Enter would press it again.
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.closest(".sheet[hidden]")) focused.blur();
}

/** @param {Game} game @param {Level} level @param {number} index */
function levelRow(game, level, index) {
  const { progress } = game;
  const [best, tries] = [progress.best(level), progress.attemptsAt(level).length];
  const facts = [
    best ? `Best ${best.moves}` : tries ? counted(tries, "attempt") : "",
    level.parMoves && level.parMoves !== best?.moves ? `par ${level.parMoves}` : "",
    best && treasureIn(level) ? `${best.treasures}/${treasureIn(level)} treasure` : "",
  ];
  const name = Object.assign(element("span", "", level.name), { dir: "auto" });
  const button = element(
    "button",
    "",
    element("span", best ? "badge won" : "badge", best ? "✓" : String(index + 1)),
    element("span", "words", name, element("small", "", facts.filter(Boolean).join(" · "))),
    element(
      "span",
      "tag",
      progress.hasChanged(level) ? "Changed" : best?.moves === level.parMoves ? "★ Par" : "",
    ),
  );
  button.setAttribute("aria-current", String(index === game.index));
  button.onclick = () => {
    showSheet(null);
    if (index !== game.index || game.state.status !== "running") game.goTo(index);
  };
  return element("li", "", button);
}

/** @param {Game} game */
function showLevels(game) {
  game.device.load();
  const changed = GAME.levels.filter((level) => game.progress.hasChanged(level)).length;
  const news = changed ? ` · ${changed} changed since you played` : "";
  byId("pack-title").textContent = GAME.title || "MiniDungeons";
  byId("won-count").textContent =
    `${GAME.levels.length - game.unwon().length} of ${GAME.levels.length} won${news}`;
  byId("level-list").replaceChildren(
    ...GAME.levels.map((level, index) => levelRow(game, level, index)),
  );
  showSheet("levels");
  const [list, row] = [
    byId("level-list"),
    /** @type {HTMLElement} */ (byId("level-list").children[game.index]),
  ];
  list.scrollTop = row.offsetTop - list.offsetTop - (list.clientHeight - row.clientHeight) / 2;
}

/** @param {Game} game */
function showEnding(game) {
  const left = game.unwon().length;
  const atPar = GAME.levels.filter(
    (level) => game.progress.best(level)?.moves === level.parMoves,
  ).length;
  const attempts = counted(game.progress.attempts.length, "attempt");
  byId("ending-art").replaceChildren(
    ...(left ? ["goblin", "player", "ogre"] : ["treasure", "player", "exit"]).map(sprite),
  );
  byId("ending-title").textContent = left ? "That was the last level" : "You won them all!";
  byId("ending-text").textContent = left
    ? `${counted(left, "level")} still to win.`
    : `${counted(GAME.levels.length, "level")} in ${attempts}, and ${atPar} at par. Thank you for playing.`;
  byId("ending-back").textContent = left ? "Keep trying" : "Play again";
  // A host who is listening has the results already.
  byId("ending-send").classList.toggle("primary", game.connection !== "sent");
  byId("ending-back").classList.toggle("primary", game.connection === "sent");
  showSheet("ending");
}

/** This counts the codes asked for. Making one takes a while, and only the newest may be shown. */
let codesAsked = 0;

/** @param {string} code */
function showCode(code) {
  // The text is both the content and the value, for whatever reads either.
  Object.assign(fieldById("results-code"), { textContent: code, value: code });
  for (const id of ["copy-code", "share-code", "download-code"])
    byId(id).toggleAttribute("disabled", !code);
}

/** Opens the sheet at once, and fills in the code when it is made. @param {Game} game */
async function showResults(game) {
  const { device } = game;
  device.load();
  const sent = device.withResults().filter((each) => each.attempts.length);
  const shares = sent.map(
    (each) => `${counted(each.attempts.length, "attempt")} by ${device.labelOf(each)}`,
  );
  const held =
    sent.length > MOST_PLAYERS_NAMED
      ? `the names and attempts of ${sent.length} players`
      : shares.join(", ");
  const whileLive = sent.some((each) => each.attempts.some(isAtOlderDraft))
    ? "The host may lack your attempts at levels that have since changed, so send this code too."
    : "Your attempts reach the host as you play, so you needn't send this code.";
  const advice =
    game.connection === "sent"
      ? whileLive
      : "Paste this code into a message to whoever gave you the game.";
  const note = sent.length
    ? `It holds ${held}, with a random id for each player, and nothing else.`
    : "";
  byId("results-text").textContent = sent.length
    ? advice
    : "There is nothing to send yet. Make a move first.";
  byId("results-note").textContent = note;
  byId("results-code").hidden = !sent.length;
  if (openSheet()?.id !== "results") {
    showCode("");
    showSheet("results");
  }
  const turn = ++codesAsked;
  const codes = await Promise.all(sent.map((each) => resultsCode(each.player, each.attempts)));
  if (turn !== codesAsked) return;
  const code = codes.join("\n");
  showCode(code);
  if (code.length > CHAT_MESSAGE_LENGTH)
    byId("results-note").append(" If your chat finds it too long, download it and send the file.");
}

/** Plain HTTP and some frames have no clipboard interface, so the older command is tried first. */
async function copyCode() {
  const field = fieldById("results-code");
  field.focus();
  field.setSelectionRange(0, field.value.length);
  try {
    if (!document.execCommand("copy")) await navigator.clipboard.writeText(field.value);
    byId("results-note").textContent = "Copied. Now paste it into your message.";
  } catch {
    byId("results-note").textContent =
      "This browser won't let the game copy. The code is selected: copy it yourself.";
  }
}

/** @param {Game} game */
function listenToSheets(game) {
  for (const sheet of document.querySelectorAll(".sheet")) {
    sheet.addEventListener("click", ({ target }) => {
      if (target === sheet || (target instanceof Element && target.closest(".close")))
        showSheet(null);
    });
  }
  const field = fieldById("results-code");
  field.onclick = () => field.setSelectionRange(0, field.value.length);
  byId("show-levels").onclick = () => showLevels(game);
  byId("send-results").onclick = byId("ending-send").onclick = () => showResults(game);
  byId("copy-code").onclick = copyCode;
  byId("share-code").hidden = !navigator.share;
  byId("share-code").onclick = () =>
    navigator
      .share({ text: field.value })
      .catch((error) => (error.name === "AbortError" ? undefined : copyCode()));
  byId("download-code").onclick = () => {
    const href = URL.createObjectURL(new Blob([`${field.value}\n`], { type: "text/plain" }));
    Object.assign(document.createElement("a"), {
      href,
      download: "minidungeons-results.txt",
    }).click();
  };
}
