// Keeps the player's attempts in the browser, and derives their progress from those.
// Each attempt has a key of its own, so two tabs never overwrite each other's.
"use strict";

const KEY_PREFIX = "minidungeons:";

/** Wraps `localStorage`, which can be full, or throw in a frame or a private window. */
const storage = {
  works: true,

  /** @param {string} key @returns {any} */
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(KEY_PREFIX + key) ?? "null");
    } catch {
      return null;
    }
  },

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      localStorage.setItem(KEY_PREFIX + key, JSON.stringify(value));
    } catch {
      storage.works = false;
    }
  },

  /** Returns every value whose key starts with this. @param {string} start */
  all(start) {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX + start));
      return keys.map((key) => storage.get(key.slice(KEY_PREFIX.length))).filter(Boolean);
    } catch {
      return [];
    }
  },
};

/** @param {number} bytes */
function randomId(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}

/** @type {(each: {rows: string[]}) => string} */
const tilesOf = (each) => each.rows.join("/");

/** @type {(typed: string) => string} */
const tidyName = (typed) => [...typed.trim()].slice(0, GAME.mostNameLength).join("");

/** Tells whether a stored value is usable. Other pages of the same site share the storage. @param {any} value */
function isAttempt(value) {
  const texts = [value.id, value.name, value.pack, value.moves, value.outcome];
  return (
    texts.every((each) => typeof each === "string") &&
    Number.isFinite(value.seconds) &&
    Array.isArray(value.rows) &&
    /^[LRUDZ]+$/.test(value.moves)
  );
}

class Progress {
  /** @param {string} name The address may name the player. Another name means another player. */
  constructor(name) {
    /** @type {Player[]} */
    const players = storage.all("player:").filter((each) => typeof each.name === "string");
    const last = players.find((each) => each.id === storage.get("last-player"));
    const known = name
      ? ([last, ...players].find((each) => each?.name === name) ?? (last?.name ? undefined : last))
      : last;
    this.player = known ?? { id: randomId(12), name };
    /** @type {Attempt[]} */
    this.attempts = [];
    // Ids that differ only in their ends take little room in a code.
    this.idStart = randomId(6);
    this.idsMade = 0;
    this.rename(name || this.player.name);
    this.load();
  }

  /** @param {string} name */
  rename(name) {
    this.player.name = name;
    storage.set(`player:${this.player.id}`, this.player);
    storage.set("last-player", this.player.id);
  }

  /** Takes in the stored attempts at this pack and its drafts, which share its name or a level. */
  load() {
    /** @type {Attempt[]} */
    const own = storage
      .all("attempt:")
      .filter((each) => each.player === this.player.id && isAttempt(each));
    const tiles = new Set(GAME.levels.map(tilesOf));
    const names = new Set(GAME.levels.map((level) => level.name));
    const drafts = new Set(own.filter((each) => tiles.has(tilesOf(each))).map((each) => each.pack));
    drafts.add(GAME.title);
    const held = new Map(this.attempts.map((each) => [each.id, each]));
    for (const each of own) {
      const belongs = tiles.has(tilesOf(each)) || (drafts.has(each.pack) && names.has(each.name));
      const earlier = held.get(each.id);
      if (belongs && (!earlier || earlier.moves.length < each.moves.length))
        held.set(each.id, each);
    }
    this.attempts = [...held.values()].sort((one, other) => one.began - other.began);
  }

  /** @param {Level} level @returns {Attempt} */
  newAttempt({ name, rows }) {
    const id = this.idStart + (this.idsMade++).toString(36);
    const [player, pack, began] = [this.player.id, GAME.title, Date.now()];
    return { id, player, pack, name, rows, moves: "", seconds: 0, outcome: "playing", began };
  }

  /** An attempt without a move isn't kept. @param {Attempt} attempt */
  keep(attempt) {
    if (!attempt.moves) return;
    if (!this.attempts.includes(attempt)) this.attempts.push(attempt);
    storage.set(`attempt:${attempt.id}`, attempt);
  }

  /** @param {Level} level */
  attemptsAt(level) {
    const tiles = tilesOf(level);
    return this.attempts.filter((each) => tilesOf(each) === tiles);
  }

  /** @param {Level} level */
  hasWon(level) {
    return this.attemptsAt(level).some((each) => each.outcome === "win");
  }

  /** Returns the fewest moves and the most treasure of any win. @param {Level} level */
  best(level) {
    const wins = this.attemptsAt(level).filter((each) => each.outcome === "win");
    const ends = wins.map((each) => replay(level.rows, each.moves));
    if (!ends.length) return null;
    const moves = Math.min(...ends.map((end) => end.moves));
    return { moves, treasures: Math.max(...ends.map((end) => end.treasures)) };
  }

  /** Tells whether the player tried other tiles under this name, and has yet to win these. @param {Level} level */
  hasChanged(level) {
    /** @type {(attempt: Attempt) => boolean} */
    const isOlder = (attempt) => !GAME.levels.some((each) => tilesOf(each) === tilesOf(attempt));
    return (
      this.attempts.some((each) => each.name === level.name && isOlder(each)) && !this.hasWon(level)
    );
  }
}
