// Runs the game: the attempt under way, the order of the levels, and the figures round the board.
"use strict";

const WALK_STEP_MS = 110;
const TYPING_PAUSE_MS = 800;
const TOAST_MS = 4000;
/** A longer pause between two moves counts as this long, since the player has probably left. */
const LONGEST_PAUSE_SECONDS = 120;

class Game {
  constructor() {
    this.device = new Device(tidyName(new URLSearchParams(location.search).get("player") ?? ""));
    this.sounds = new Sounds();
    this.index = 0;
    this.state = startState(this.level.rows);
    this.attempt = this.progress.newAttempt(this.level);
    this.board = new Board(/** @type {HTMLCanvasElement} */ (byId("board")), this.level.rows);
    this.walkTimer = this.toastTimer = this.typingTimer = this.lastActed = 0;
    /** This is true from a level's first win until the player goes on. */
    this.endingDue = false;
    this.connection = "";
    const isServed = GAME.live && location.protocol.startsWith("http");
    this.sender =
      isServed && GAME.live
        ? new Sender(GAME.live, () => this.playersToSend(), this.showConnection.bind(this))
        : null;
  }

  get progress() {
    return this.device.current;
  }

  /** The host hears of nobody while it is open whether a link's name is a new player's. */
  playersToSend() {
    return this.device.former && openSheet()?.id === "new-name" ? [] : this.device.withResults();
  }

  get level() {
    return GAME.levels[this.index];
  }

  get placeKey() {
    return `place:${this.progress.id}:${GAME.title}`;
  }

  /** Returns the indices of the levels that are still to win. */
  unwon() {
    return [...GAME.levels.keys()].filter((index) => !this.progress.hasWon(GAME.levels[index]));
  }

  /** Goes back to where the player left off, even in the middle of an attempt. */
  resume() {
    /** @type {(index: number) => Attempt | undefined} */
    const latest = (index) => this.progress.attemptsAt(GAME.levels[index]).slice(-1)[0];
    const place = storage.get(this.placeKey);
    const named = [...GAME.levels.keys()].filter((index) => GAME.levels[index].name === place);
    const last = named.find((index) => latest(index)?.outcome === "playing") ?? named[0] ?? 0;
    const underWay = latest(last);
    const unwon = this.unwon();
    if (underWay?.outcome === "playing") this.begin(last, underWay);
    else this.begin(unwon.find((index) => index >= last) ?? unwon[0] ?? 0);
    const changed = GAME.levels.filter((level) => this.progress.hasChanged(level));
    const touch = matchMedia("(hover: none)").matches;
    if (!storage.works)
      this.toast("This browser won't keep your progress. Send your results before you leave.");
    else if (changed.length && !this.progress.hasChanged(this.level))
      this.toast(
        `${counted(changed.length, "level")} changed since you played. The list shows which.`,
      );
    else if (!this.progress.attempts.length)
      this.toast(
        `Reach the exit alive. ${touch ? "Swipe, or tap a tile." : "Use the arrows, or click a tile."}`,
        true,
      );
    this.showName();
    this.sender?.send();
  }

  /** @param {number} index @param {Attempt} attempt */
  begin(index, attempt = this.progress.newAttempt(GAME.levels[index])) {
    this.stopWalking();
    Object.assign(this, { index, attempt, lastActed: performance.now() });
    this.state = replay(this.level.rows, attempt.moves);
    storage.set(this.placeKey, this.level.name);
    this.board.show(this.level.rows, this.state);
    const isNews =
      this.progress.hasChanged(this.level) && !this.progress.attemptsAt(this.level).length;
    this.toast(isNews ? "This level has changed since you played it." : "");
    this.showState();
  }

  /** @param {Attempt["outcome"]} outcome @param {string} letter */
  record(outcome, letter = "") {
    if (this.attempt.outcome !== "playing") return;
    if (this.device.former) this.device.choose(this.progress, true);
    let moves = this.attempt.moves + letter;
    // Two tabs can hold one attempt. The second to move goes on in an attempt of its own.
    if (this.progress.wentOnElsewhere(this.attempt)) {
      if (!letter) return;
      this.attempt = this.progress.newAttempt(this.level);
      moves = standingMoves(moves);
    }
    const { attempt } = this;
    const now = performance.now();
    attempt.seconds += Math.min(LONGEST_PAUSE_SECONDS, (now - this.lastActed) / 1000);
    this.lastActed = now;
    Object.assign(attempt, { moves, outcome });
    this.progress.keep(attempt);
    this.sender?.send();
  }

  /** @param {number} index */
  goTo(index) {
    this.record(index === this.index ? "restart" : "left");
    this.begin(index);
  }

  restart() {
    this.goTo(this.index);
  }

  /** Goes to the next level that is still to win, or to the ending. */
  goOn() {
    this.record("left");
    const unwon = this.unwon();
    const choices = unwon.length || this.endingDue ? unwon : [...GAME.levels.keys()];
    const following = choices.find((index) => index > this.index);
    this.endingDue = false;
    this.begin(following ?? unwon[0] ?? 0);
    if (following === undefined) showEnding(this);
  }

  accept() {
    if (this.state.status === "win") this.goOn();
    else if (this.state.status === "lose") this.restart();
  }

  undo() {
    if (!this.state.before || this.state.status === "win" || this.isFull()) return;
    this.stopWalking();
    this.state = this.state.before;
    this.record("playing", RULES.undo);
    this.board.show(this.level.rows, this.state);
    this.showState();
  }

  isFull() {
    const full = this.attempt.moves.length >= RULES.mostMoves;
    if (full)
      this.toast(`An attempt holds ${counted(RULES.mostMoves, "move")} at most. Restart to go on.`);
    return full;
  }

  /** Makes one move. A held key stops short of a wall, an enemy or a potion. @param {Move} move */
  steer(move, held = false) {
    this.stopWalking();
    const [, met] = step(this.level.rows, this.state, move);
    if (!held || (met !== TILE.solid && !RULES.healthChange[met])) this.move(move);
  }

  /** @param {number} x @param {number} y */
  walkTo(x, y) {
    const { level, state } = this;
    if (state.status !== "running" || (x === state.x && y === state.y)) return;
    this.stopWalking();
    const way = wayTo(level.rows, state, x, y);
    if (!way.length) {
      if (tileAt(level.rows, x, y) !== TILE.solid)
        this.toast("A wall, a fight or a potion is in the way. Go to what blocks it first.");
      return;
    }
    const walk = () => {
      const move = way.shift();
      this.board.target = way.length ? [x, y] : null;
      if (move) this.move(move);
      if (way.length) this.walkTimer = setTimeout(walk, WALK_STEP_MS);
    };
    walk();
  }

  stopWalking() {
    clearTimeout(this.walkTimer);
    this.board.target = null;
    this.board.redraw();
  }

  /** @param {Move} move */
  move(move) {
    // The touch that ends the typing of a name mustn't move before it is known whose move it is.
    if (this.state.status !== "running" || this.isFull() || openSheet()?.id === "new-name") return;
    const [state, met] = step(this.level.rows, this.state, move);
    this.state = state;
    if (state.status === "win" && !this.progress.hasWon(this.level)) this.endingDue = true;
    if (met !== TILE.solid) this.record(state.status === "win" ? "win" : "playing", move);
    /** @type {Record<string, SoundName | undefined>} */
    const names = {
      solid: "bump",
      potion: "potion",
      treasure: "treasure",
      exit: "win",
      goblin: "hit",
      ogre: "hit",
    };
    const sound = state.status === "lose" ? "death" : names[TILE_NAMES[met]];
    if (sound) this.sounds.play(sound);
    this.board.showMove(state, move, met);
    if (byId("toast").dataset.untilMove || state.status !== "running") this.toast("");
    this.showState();
  }

  toggleSound() {
    this.sounds.toggle();
    this.sounds.wake();
    this.showState();
  }

  /** @param {string} typed */
  rename(typed) {
    this.progress.rename(tidyName(typed));
    clearTimeout(this.typingTimer);
    this.typingTimer = setTimeout(() => this.sender?.send(), TYPING_PAUSE_MS);
    if (openSheet()?.id === "results") showResults(this);
  }

  /** The attempt under way waits for its player to come back. @param {Progress} progress */
  playAs(progress, ownsLink = false) {
    this.device.choose(progress, ownsLink);
    this.endingDue = false;
    this.resume();
  }

  showName() {
    for (const id of ["player-name", "results-name"])
      fieldById(id).value = this.progress.player.name;
  }

  /** @param {string} text @param {boolean} untilMove */
  toast(text, untilMove = false) {
    const toast = byId("toast");
    clearTimeout(this.toastTimer);
    toast.textContent = text;
    toast.dataset.untilMove = untilMove ? "yes" : "";
    if (text) toast.classList.toggle("low", !this.board.heroIsLow());
    if (text && !untilMove) this.toastTimer = setTimeout(() => this.toast(""), TOAST_MS);
  }

  /** @param {"sent" | "offline" | "refused"} connection @param {string} reason */
  showConnection(connection, reason) {
    if (connection === this.connection) return;
    const wasCutOff = this.connection !== "";
    this.connection = connection;
    const textContent = { sent: "Live", offline: "Offline", refused: "Not sent" }[connection];
    Object.assign(byId("live-status"), {
      textContent,
      hidden: false,
      className: connection === "sent" ? "good" : "",
    });
    // These two sheets say whether a code is needed.
    if (openSheet()?.id === "results") showResults(this);
    if (openSheet()?.id === "ending") showEnding(this);
    if (connection === "sent") {
      if (wasCutOff) this.toast("The host is back in reach.");
    } else if (connection === "offline")
      this.toast(
        "The host is out of reach. Play on: the game keeps trying, and Send results always works.",
      );
    else if (connection === "refused") this.toast(`${reason} Play on, and use Send results.`);
  }

  showState() {
    const { level, state } = this;
    const hearts = Array.from({ length: RULES.maxHealth }, (_, index) =>
      sprite(index < state.health ? "heart" : "lost_heart"),
    );
    document.title = `${level.name} – ${GAME.title || "MiniDungeons"}`;
    byId("level-place").textContent =
      `Level ${this.index + 1} of ${GAME.levels.length}${this.progress.hasWon(level) ? " · won" : ""}`;
    byId("level-name").textContent = level.name;
    byId("intro").textContent = level.intro;
    byId("hearts").replaceChildren(...hearts);
    byId("hearts").setAttribute("aria-label", `Health ${state.health} of ${RULES.maxHealth}`);
    byId("moves").textContent = counted(state.moves, "move");
    byId("par").textContent = level.parMoves ? `· par ${level.parMoves}` : "";
    byId("undo").toggleAttribute("disabled", !state.before || state.status === "win");
    byId("sound").setAttribute("aria-pressed", String(!this.sounds.muted));
    byId("summary").hidden = state.status === "running";
    if (state.status !== "running") this.showSummary();
  }

  showSummary() {
    const { level, state } = this;
    const won = state.status === "win";
    /** @type {(achieved: string, value: number, par: number | null, reached: string, missed: string) => HTMLElement} */
    const line = (achieved, value, par, reached, missed) => {
      const verdict =
        value === par
          ? element("span", "good", `✓ ${reached}`)
          : element("span", "", par === null ? "" : `${missed} ${par}`);
      return element("li", "", element("b", "", achieved), verdict);
    };
    const lines = won
      ? [
          line(
            counted(state.moves, "move"),
            state.moves,
            level.parMoves,
            "No win is shorter",
            "The shortest win takes",
          ),
        ]
      : [
          element(
            "li",
            "",
            `The ${TILE_NAMES[tileAt(level.rows, state.x, state.y)]} took the last of your health.`,
          ),
        ];
    if (won && treasureIn(level)) {
      lines.push(
        line(
          `${state.treasures} of ${treasureIn(level)} treasure`,
          state.treasures,
          level.parTreasures,
          "As much as any win",
          "A win can take",
        ),
      );
    }
    Object.assign(byId("summary-title"), {
      textContent: won ? "You escaped!" : "You died",
      className: won ? "good" : "bad",
    });
    byId("summary-lines").replaceChildren(...lines);
    Object.assign(byId("summary-main"), {
      textContent: won ? "Go on" : "Try again",
      onclick: () => this.accept(),
    });
    Object.assign(byId("summary-other"), {
      textContent: won ? "Again" : "Undo",
      onclick: () => (won ? this.restart() : this.undo()),
    });
    byId("summary").classList.toggle("high", this.board.heroIsLow());
  }
}

function showLegend() {
  /** @type {(name: TileName, words: string) => HTMLElement} */
  const entry = (name, words) => {
    const picture = sprite(name);
    picture.setAttribute("role", "img");
    picture.setAttribute("aria-label", name);
    return Object.assign(element("span", "", picture, words), { title: name });
  };
  /** @type {TileName[]} */
  const changing = ["goblin", "ogre", "potion"];
  const effects = changing.map((name) =>
    entry(name, `${signed(RULES.healthChange[TILE[name]])} ♥\ufe0e`),
  );
  byId("legend").replaceChildren(...effects, entry("treasure", "bonus"), entry("exit", "exit"));
}

function startGame() {
  document.documentElement.style.setProperty("--sprites", `url(${artAddress("sprites")})`);
  byId("app").hidden = false;
  const game = new Game();
  showLegend();
  listenToKeys(game);
  listenToPointer(game);
  listenToSheets(game);
  byId("undo").onclick = () => game.undo();
  byId("restart").onclick = () => game.restart();
  byId("skip").onclick = () => game.goOn();
  byId("sound").onclick = () => game.toggleSound();
  listenToNames(game);
  if (game.device.former) askAboutName(game, game.device.former, game.device.link);
  game.resume();
  return game;
}

if (!GAME.levels.length) document.body.append("This pack has no level with exactly one player.");
const game = GAME.levels.length ? startGame() : null;
