// Turns keys, swipes and taps into the game's actions.
"use strict";

const SWIPE_PIXELS = 18;
const [DOUBLE_TAP_MS, DOUBLE_TAP_PIXELS] = [500, 32];
/** The letters go by their place on the keyboard. @type {Record<string, Move | undefined>} */
const MOVE_KEYS = {
  ArrowLeft: "L",
  ArrowRight: "R",
  ArrowUp: "U",
  ArrowDown: "D",
  KeyA: "L",
  KeyD: "R",
  KeyW: "U",
  KeyS: "D",
};

/**
 * Drops the second half of a double tap if the first changed what lies under the finger, as when a
 * card or the map closes, or a button asks for confirmation.
 * @param {Board} board
 */
function ignoreDoubleTaps(board) {
  /** @type {{press: PointerEvent, control: Element, label: string | null} | null} */
  let first = null;
  let ignoring = false;
  /** @param {PointerEvent} press */
  const judge = (press) => {
    if (!(press.target instanceof Element)) return;
    const control = press.target.closest("button") ?? press.target;
    const label = control === board.canvas ? String(board.showsMap) : control.textContent;
    ignoring =
      first !== null &&
      press.timeStamp - first.press.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(press.clientX - first.press.clientX, press.clientY - first.press.clientY) <
        DOUBLE_TAP_PIXELS &&
      (control !== first.control || label !== first.label);
    if (!ignoring) first = { press, control, label };
  };
  /** @param {MouseEvent} event */
  const drop = (event) => {
    const isFromKeyboard = event.type === "click" && !event.detail;
    if (!ignoring || isFromKeyboard) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("pointerdown", judge, true);
  for (const kind of /** @type {const} */ (["pointerdown", "mousedown", "click"]))
    addEventListener(kind, drop, true);
}

/** @param {Game} game */
function toggleMap(game) {
  game.toast(""); // It would cover part of the map.
  game.board.toggleMap();
}

/** A swipe makes one move, since a second one could cost the game. @param {Game} game */
function listenToPointer(game) {
  const { board } = game;
  const { canvas } = board;
  ignoreDoubleTaps(board);
  byId("map").onclick = () => toggleMap(game);
  /** @type {PointerEvent | null} */
  let press = null;
  canvas.addEventListener("pointerdown", (event) => {
    press = event.isPrimary && event.button === 0 ? event : null;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    window.focus(); // A frame gets no keys until it has the focus.
  });
  canvas.addEventListener("pointermove", (event) => {
    if (press?.pointerId !== event.pointerId || !event.buttons) return;
    const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
    if (Math.hypot(dx, dy) < SWIPE_PIXELS) return;
    press = null;
    game.steer(Math.abs(dx) > Math.abs(dy) ? (dx < 0 ? "L" : "R") : dy < 0 ? "U" : "D");
  });
  canvas.addEventListener("pointerup", () => {
    const cell = press && board.cellAt(press.clientX, press.clientY);
    // The map's tiles are too small to aim at, so a tap there only looks closer.
    if (cell && board.showsMap) board.lookAt(cell);
    else if (cell) game.walkTo(...cell);
    press = null;
  });
  // The browser must see no gesture here. It would click the button that appears under a winning
  // tap, and swallow the tap that follows a quick swipe.
  canvas.addEventListener("touchstart", (event) => event.cancelable && event.preventDefault(), {
    passive: false,
  });
  for (const kind of ["touchend", "click", "keydown"])
    addEventListener(kind, () => game.sounds.wake(), true);
}

/** @param {Game} game */
function listenToKeys(game) {
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    z: () => game.undo(),
    backspace: () => game.undo(),
    r: () => game.restart(),
    n: () => game.goOn(),
    m: () => game.toggleSound(),
    v: () => toggleMap(game),
    enter: () => game.accept(),
    " ": () => game.accept(),
    escape: () => showLevels(game),
  };
  addEventListener("keydown", (event) => {
    const { target, code = "", repeat } = event;
    // Under a layout such as the Russian one, a key stands for the Latin letter in its place.
    const key = (
      /^[ -~]+$/.test(event.key) ? (event.key ?? "") : code.replace("Key", "")
    ).toLowerCase();
    if (target instanceof HTMLInputElement && key !== "escape") {
      if (key === "enter" && !event.isComposing) target.blur();
      return;
    }
    if (target instanceof HTMLButtonElement && (key === "enter" || key === " ")) return;
    if (openSheet()) {
      if (key === "escape" || (key === "enter" && !repeat && openSheet()?.id === "ending"))
        showSheet(null);
      return;
    }
    if (event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z")) return;
    const [action, move] = [actions[key], MOVE_KEYS[event.key] ?? MOVE_KEYS[code]];
    if (!action && !move) return;
    event.preventDefault(); // The arrows would scroll a page that embeds the game.
    if (action && (!repeat || key === "z" || key === "backspace")) action();
    else if (move && !action) game.steer(move, repeat);
  });
  // A clicked button gives the focus back, or else Enter would press it again.
  byId("app").addEventListener("click", (event) => {
    if (event.detail && event.target instanceof Element) event.target.closest("button")?.blur();
  });
}
