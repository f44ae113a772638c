// Defines the game, as `step` does in Python. Every number of the rules comes from there.
"use strict";

/** @type {GameData} */
const GAME = JSON.parse(document.getElementById("minidungeons-game")?.textContent ?? "");
const RULES = GAME.rules;
const TILE = RULES.tiles;
const MOVES = /** @type {Move[]} */ (Object.keys(RULES.moves));

/** @type {(x: number, y: number) => string} */
const cellKey = (x, y) => `${x},${y}`;

/** Everything outside the level is solid. @type {(rows: string[], x: number, y: number) => number} */
const tileAt = (rows, x, y) => Number(rows[y]?.[x] ?? TILE.solid);

/** @param {string[]} rows @returns {State} */
function startState(rows) {
  const y = rows.findIndex((row) => row.includes(String(TILE.player)));
  const x = rows[y].indexOf(String(TILE.player));
  const health = RULES.maxHealth;
  return {
    x,
    y,
    health,
    taken: new Set(),
    status: "running",
    moves: 0,
    treasures: 0,
    before: null,
  };
}

/**
 * Returns the tile that the hero would meet on a cell, which is floor where an item is gone.
 * @param {string[]} rows @param {State} state @param {number} x @param {number} y
 */
function tileNow(rows, state, x, y) {
  const tile = tileAt(rows, x, y);
  return tile === TILE.player || state.taken.has(cellKey(x, y)) ? TILE.empty : tile;
}

/**
 * Returns the state after a move, and what the hero met, which is solid if nothing moved.
 * @param {string[]} rows @param {State} state @param {Move} move @returns {[State, number]}
 */
function step(rows, state, move) {
  const x = state.x + RULES.moves[move][0];
  const y = state.y + RULES.moves[move][1];
  const met = tileNow(rows, state, x, y);
  if (met === TILE.solid || state.status !== "running") return [state, TILE.solid];
  const health = Math.max(0, Math.min(RULES.maxHealth, state.health + RULES.healthChange[met]));
  const taken = RULES.items.includes(met) ? new Set(state.taken).add(cellKey(x, y)) : state.taken;
  const status = met === TILE.exit ? "win" : health ? "running" : "lose";
  const treasures = state.treasures + Number(met === TILE.treasure);
  return [{ x, y, health, taken, status, moves: state.moves + 1, treasures, before: state }, met];
}

/** Returns the state at the end of a log of moves and undos. @param {string[]} rows @param {string} log */
function replay(rows, log) {
  let state = startState(rows);
  for (const letter of log) {
    if (letter !== RULES.undo) [state] = step(rows, state, /** @type {Move} */ (letter));
    else if (state.status !== "win") state = state.before ?? state;
  }
  return state;
}

/**
 * Returns a shortest walk to a cell that meets no fight, potion or exit before it, or none.
 * @param {string[]} rows @param {State} state @param {number} toX @param {number} toY
 * @returns {Move[]}
 */
function wayTo(rows, state, toX, toY) {
  const seen = new Set([cellKey(state.x, state.y)]);
  const frontier = [{ x: state.x, y: state.y, way: "" }];
  for (const here of frontier) {
    for (const move of MOVES) {
      const x = here.x + RULES.moves[move][0];
      const y = here.y + RULES.moves[move][1];
      const tile = tileNow(rows, state, x, y);
      if (tile === TILE.solid || seen.has(cellKey(x, y))) continue;
      if (x === toX && y === toY) return /** @type {Move[]} */ ([...here.way, move]);
      seen.add(cellKey(x, y));
      if (tile === TILE.empty || tile === TILE.treasure)
        frontier.push({ x, y, way: here.way + move });
    }
  }
  return [];
}
