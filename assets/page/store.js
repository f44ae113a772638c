// Keeps each player's attempts in the browser, and derives their progress from those.
// Each attempt has a key of its own, so two tabs never overwrite each other's.
"use strict";

const KEY_PREFIX = "minidungeons:";

/** Wraps `localStorage`, which can be full, or throw in a frame or a private window. */
const storage = {
  /** What couldn't be stored lasts here for as long as the page. @type {Map<string, string>} */
  unsaved: new Map(),

  get works() {
    return !storage.unsaved.size;
  },

  /** @param {string} key @returns {any} */
  get(key) {
    try {
      return JSON.parse(
        storage.unsaved.get(key) ?? localStorage.getItem(KEY_PREFIX + key) ?? "null",
      );
    } catch {
      return null;
    }
  },

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    try {
      localStorage.setItem(KEY_PREFIX + key, JSON.stringify(value));
      storage.unsaved.delete(key);
    } catch {
      storage.unsaved.set(key, JSON.stringify(value));
    }
  },

  /** Returns every value whose key starts with this. @param {string} start */
  all(start) {
    const keys = new Set(storage.unsaved.keys());
    try {
      for (const key of Object.keys(localStorage))
        if (key.startsWith(KEY_PREFIX)) keys.add(key.slice(KEY_PREFIX.length));
    } catch {
      // Then the unsaved values are all that there is.
    }
    return [...keys]
      .filter((key) => key.startsWith(start))
      .map(storage.get)
      .filter(Boolean);
  },
};

/** @param {number} bytes */
function randomId(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}

/** @type {(each: {rows: string[]}) => string} */
const tilesOf = (each) => each.rows.join("/");

/** Tells whether no level has this attempt's tiles any more. @param {Attempt} attempt */
const isAtOlderDraft = (attempt) => !GAME.levels.some((each) => tilesOf(each) === tilesOf(attempt));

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

/** @type {(value: any) => boolean} */
const isPlayer = (value) => typeof value?.id === "string" && typeof value.name === "string";

/** Returns a log without its undos and the moves that they took back. @param {string} log */
function standingMoves(log) {
  const moves = [];
  for (const letter of log) {
    if (letter === RULES.undo) moves.pop();
    else moves.push(letter);
  }
  return moves.join("");
}

class Progress {
  /** @param {Player} player */
  constructor(player) {
    this.id = player.id;
    this.lastKnown = player;
    /** @type {Attempt[]} */
    this.attempts = [];
    // Ids that differ only in their ends take little room in a code.
    this.idStart = randomId(6);
    this.idsMade = 0;
  }

  /** This is read anew each time, since another tab may have renamed the player. */
  get player() {
    const stored = storage.get(`player:${this.id}`);
    if (isPlayer(stored)) this.lastKnown = stored;
    return this.lastKnown;
  }

  /** Stores the player with these changes. @param {Partial<Player>} changes */
  change(changes) {
    this.lastKnown = { ...this.player, ...changes };
    storage.set(`player:${this.id}`, this.lastKnown);
  }

  /** @param {string} name */
  rename(name) {
    if (name !== this.player.name) this.change({ name, renames: (this.player.renames ?? 0) + 1 });
  }

  /**
   * Takes in the player's attempts at this pack and its drafts, which share its name or a level.
   * @param {Attempt[]} stored
   */
  load(stored) {
    const own = stored.filter((each) => each.player === this.id);
    const tiles = new Set(GAME.levels.map(tilesOf));
    const names = new Set(GAME.levels.map((level) => level.name));
    const drafts = new Set(own.filter((each) => tiles.has(tilesOf(each))).map((each) => each.pack));
    drafts.add(GAME.title);
    const held = new Map(this.attempts.map((each) => [each.id, each]));
    for (const each of own) {
      const belongs = tiles.has(tilesOf(each)) || (drafts.has(each.pack) && names.has(each.name));
      if (belongs) held.set(each.id, each);
    }
    this.attempts = [...held.values()].sort((one, other) => one.began - other.began);
  }

  /** @param {Level} level @returns {Attempt} */
  newAttempt({ name, rows }) {
    const id = this.idStart + (this.idsMade++).toString(36);
    const [player, pack, began] = [this.id, GAME.title, Date.now()];
    return { id, player, pack, name, rows, moves: "", seconds: 0, outcome: "playing", began };
  }

  /** An attempt without a move isn't kept. @param {Attempt} attempt */
  keep(attempt) {
    if (!attempt.moves) return;
    const index = this.attempts.findIndex((each) => each.id === attempt.id);
    this.attempts[index < 0 ? this.attempts.length : index] = attempt;
    storage.set(`attempt:${attempt.id}`, attempt);
  }

  /** Tells whether another tab has gone on with this attempt, or ended it. @param {Attempt} attempt */
  wentOnElsewhere({ id, moves, outcome }) {
    const stored = storage.get(`attempt:${id}`);
    return stored !== null && (stored.moves !== moves || stored.outcome !== outcome);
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
    return (
      this.attempts.some((each) => each.name === level.name && isAtOlderDraft(each)) &&
      !this.hasWon(level)
    );
  }
}
