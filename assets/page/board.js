// Draws the dungeon on a canvas. assets/README.md gives the layout of the sprite sheets.
"use strict";

const SPRITE_SIZE = 16;
const FIRST_FLOOR = 256;
const TERRAIN_SIZES = [16, 18, 20];
const SPRITES = [
  "player",
  "exit",
  "potion",
  "treasure",
  "goblin",
  "ogre",
  "bones",
  "heart",
  "lost_heart",
];
const TILE_NAMES = Object.keys(TILE);
const AROUND = [-1, 0, 1]
  .flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy]))
  .filter(([dx, dy]) => dx || dy);
const [STEP_MS, FLASH_MS, LABEL_MS] = [90, 300, 900];
/** A level whose tiles would be smaller than the first, in CSS pixels, scrolls at the second. */
const [LEAST_TILE, SCROLLING_TILE, LARGEST_TILE] = [16, 28, 72];

const lightMode = matchMedia("(prefers-color-scheme: light)");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(name: string) => string} */
const artAddress = (name) => `data:image/png;base64,${GAME.art[name]}`;

/** @param {string[]} rows @param {number} x @param {number} y */
function terrainIndex(rows, x, y) {
  /** @type {(dx: number, dy: number) => number} */
  const wall = (dx, dy) => {
    const inside =
      x + dx >= -1 && x + dx <= rows[0].length && y + dy >= -1 && y + dy <= rows.length;
    return Number(inside && tileAt(rows, x + dx, y + dy) === TILE.solid);
  };
  if (wall(0, 0)) return AROUND.reduce((sum, [dx, dy], bit) => sum + (wall(dx, dy) << bit), 0);
  const kind = (((x + 1) * 7 + (y + 1) * 13 + (x + 1) * (y + 1) * 5) % 11) % 4;
  return FIRST_FLOOR + kind + 4 * wall(0, -1) + 8 * wall(-1, 0);
}

/** Returns the largest tile that fits and is a whole multiple of a sheet's, with that sheet's size. @param {number} room */
function tileWithin(room) {
  const sizes = TERRAIN_SIZES.map((native) => ({
    native,
    tile: Math.floor(room / native) * native,
  }));
  const best = sizes.reduce((one, other) => (other.tile > one.tile ? other : one));
  return best.tile ? best : { native: SPRITE_SIZE, tile: Math.max(1, Math.floor(room)) };
}

class Board {
  /** @param {HTMLCanvasElement} canvas @param {string[]} rows */
  constructor(canvas, rows) {
    this.canvas = canvas;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.rows = rows;
    this.state = startState(rows);
    this.view = { left: 0, top: 0, tile: SPRITE_SIZE, native: SPRITE_SIZE };
    /** @type {Burst[]} */
    this.bursts = [];
    /** @type {{move: Move, met: number, began: number} | null} */
    this.lastMove = null;
    /** @type {[number, number] | null} */
    this.target = null;
    this.scrolls = false;
    /** If true, a level that scrolls is shown whole, however small its tiles get. */
    this.showsMap = false;
    /** The view stays on this cell until the hero moves. @type {[number, number] | null} */
    this.lookingAt = null;
    this.frameDue = false;
    /** @type {Record<string, HTMLImageElement>} */
    this.sheets = {};
    for (const name of Object.keys(GAME.art)) {
      this.sheets[name] = new Image();
      this.sheets[name].onload = () => this.redraw();
      this.sheets[name].src = artAddress(name);
    }
    new ResizeObserver(() => this.redraw()).observe(canvas);
    lightMode.addEventListener("change", () => this.redraw());
  }

  /** Shows a state at once. @param {string[]} rows @param {State} state */
  show(rows, state) {
    if (rows !== this.rows) this.showsMap = false;
    Object.assign(this, { rows, state, bursts: [], lastMove: null, target: null, lookingAt: null });
    this.redraw();
  }

  toggleMap() {
    this.showsMap = this.scrolls && !this.showsMap;
    this.lookingAt = null;
    this.redraw();
  }

  /** Leaves the map for a close look at a cell. @param {[number, number]} cell */
  lookAt(cell) {
    this.showsMap = false;
    this.lookingAt = cell;
    this.redraw();
  }

  /** Animates a move. This is only for show: the game has moved on. @param {State} after @param {Move} move @param {number} met */
  showMove(after, move, met) {
    const [change, began] = [after.health - this.state.health, performance.now()];
    if (RULES.items.includes(met)) {
      const text = met === TILE.treasure ? "treasure" : change ? signed(change) : "wasted";
      this.bursts.push({ x: after.x, y: after.y, met, text, move, began });
    }
    this.state = after;
    this.lookingAt = null;
    this.lastMove = { move, met, began };
    this.redraw();
  }

  /** Returns the cell under a point of the page. @param {number} x @param {number} y @returns {[number, number]} */
  cellAt(x, y) {
    const box = this.canvas.getBoundingClientRect();
    const { left, top, tile } = this.view;
    const density = this.canvas.width / box.width;
    return [
      Math.floor(((x - box.left) * density - left) / tile),
      Math.floor(((y - box.top) * density - top) / tile),
    ];
  }

  heroIsLow() {
    this.layOut(this.state.x, this.state.y);
    return this.view.top + (this.state.y + 0.5) * this.view.tile > this.canvas.height / 2;
  }

  redraw() {
    if (this.frameDue) return;
    this.frameDue = true;
    requestAnimationFrame(() => {
      this.frameDue = false;
      this.draw(performance.now());
    });
  }

  /** Fits the level, cutting into its border if that gives larger tiles. @param {number} heroX @param {number} heroY */
  layOut(heroX, heroY) {
    const { canvas, rows } = this;
    const [density, box] = [devicePixelRatio, canvas.getBoundingClientRect()];
    const [width, height] = [Math.round(box.width * density), Math.round(box.height * density)];
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const room = Math.min(
      width / (rows[0].length + 0.6),
      height / (rows.length + 0.6),
      LARGEST_TILE * density,
    );
    this.scrolls = tileWithin(room).tile < LEAST_TILE * density;
    this.showsMap &&= this.scrolls;
    const { tile, native } = this.showsMap
      ? { native: SPRITE_SIZE, tile: Math.max(1, Math.floor(room)) }
      : tileWithin(this.scrolls ? SCROLLING_TILE * density : room);
    const [centreX, centreY] = this.lookingAt ?? [heroX, heroY];
    /** @type {(span: number, count: number, centre: number) => number} */
    const start = (span, count, centre) => {
      const following = Math.min(
        tile,
        Math.max(span - (count + 1) * tile, span / 2 - (centre + 0.5) * tile),
      );
      return Math.round(count * tile <= span ? (span - count * tile) / 2 : following);
    };
    this.view = {
      left: start(width, rows[0].length, centreX),
      top: start(height, rows.length, centreY),
      tile,
      native,
    };
  }

  /** The hero slides in from the last tile, or nudges a wall. @param {number} now */
  heroPlace(now) {
    const { state, lastMove } = this;
    if (!lastMove || reducedMotion.matches) return [state.x, state.y];
    const left = Math.max(0, 1 - (now - lastMove.began) / STEP_MS);
    const offset = lastMove.met === TILE.solid ? 0.18 * Math.sin(left * Math.PI) : -(left ** 2);
    const [dx, dy] = RULES.moves[lastMove.move];
    return [state.x + dx * offset, state.y + dy * offset];
  }

  /** @param {number} now */
  draw(now) {
    const { pen, rows, state, canvas } = this;
    const [heroX, heroY] = this.heroPlace(now);
    this.layOut(heroX, heroY);
    byId("map").hidden = !this.scrolls;
    byId("map").setAttribute("aria-pressed", String(this.showsMap));
    const { left, top, tile, native } = this.view;
    const terrain = this.sheets[`terrain${lightMode.matches ? "-light" : ""}-${native}`];
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.imageSmoothingEnabled = tile % native !== 0;
    for (
      let y = Math.max(-1, Math.floor(-top / tile));
      y <= rows.length && top + y * tile < canvas.height;
      y++
    ) {
      for (
        let x = Math.max(-1, Math.floor(-left / tile));
        x <= rows[0].length && left + x * tile < canvas.width;
        x++
      ) {
        const index = terrainIndex(rows, x, y);
        pen.drawImage(
          terrain,
          (index % 16) * native,
          (index >> 4) * native,
          native,
          native,
          left + x * tile,
          top + y * tile,
          tile,
          tile,
        );
        const standing = tileNow(rows, state, x, y);
        if (standing > TILE.empty) this.drawSprite(TILE_NAMES[standing], x, y);
      }
    }
    if (this.target) this.outline(...this.target, "--text");
    if (state.status === "lose") {
      this.veil("--backdrop", 0.55);
      this.outline(state.x, state.y, "--bad");
    } else if (!state.moves || this.showsMap) this.outline(state.x, state.y, "--accent");
    this.drawSprite(state.status === "lose" ? "bones" : "player", heroX, heroY);
    this.bursts = this.bursts.filter((burst) => now - burst.began < LABEL_MS);
    for (const burst of this.bursts) this.drawBurst(burst, now - burst.began);
    if (this.bursts.length || (this.lastMove && now - this.lastMove.began < STEP_MS)) this.redraw();
  }

  /** @param {string} name @param {number} x @param {number} y */
  drawSprite(name, x, y) {
    const { left, top, tile, native } = this.view;
    const size = (SPRITE_SIZE * tile) / native;
    const inset = (tile - size) / 2;
    const [atX, atY] = [Math.round(left + x * tile + inset), Math.round(top + y * tile + inset)];
    this.pen.drawImage(
      this.sheets.sprites,
      SPRITES.indexOf(name) * SPRITE_SIZE,
      0,
      SPRITE_SIZE,
      SPRITE_SIZE,
      atX,
      atY,
      size,
      size,
    );
  }

  /** @param {string} name This names one of the style sheet's colours. */
  colour(name) {
    return getComputedStyle(this.canvas).getPropertyValue(name);
  }

  /** @param {number} x @param {number} y @param {string} colour */
  outline(x, y, colour) {
    const { left, top, tile } = this.view;
    this.pen.strokeStyle = this.colour(colour);
    this.pen.lineWidth = Math.max(1, Math.round(tile / 18));
    this.pen.strokeRect(left + x * tile, top + y * tile, tile, tile);
  }

  /** Tints whatever has been drawn. @param {string} colour @param {number} strength */
  veil(colour, strength) {
    const { pen } = this;
    pen.save();
    Object.assign(pen, {
      globalCompositeOperation: "source-atop",
      globalAlpha: strength,
      fillStyle: this.colour(colour),
    });
    pen.fillRect(0, 0, this.canvas.width, this.canvas.height);
    pen.restore();
  }

  /** @param {Burst} burst @param {number} age */
  drawBurst({ x, y, met, text, move }, age) {
    const { pen } = this;
    const { left, top, tile } = this.view;
    const [change, flash, still] = [RULES.healthChange[met], age / FLASH_MS, reducedMotion.matches];
    const colour = change < 0 ? "--bad" : change > 0 ? "--good" : "--accent";
    const [centreX, centreY] = [left + (x + 0.5) * tile, top + (y + 0.5) * tile];
    pen.fillStyle = this.colour(colour);
    if (flash < 1 && !still) {
      if (change < 0) {
        const [[dx, dy], thrown] = [RULES.moves[move], 0.7 * Math.sqrt(flash)];
        pen.globalAlpha = 1 - flash;
        this.drawSprite(TILE_NAMES[met], x + dx * thrown, y + dy * thrown);
        pen.globalAlpha = 1;
        this.veil(colour, 0.15 * (1 - flash));
      }
      const [reach, size] = [tile * (0.35 + flash / 2), Math.max(2, (tile / 9) * (1 - flash))];
      for (let angle = 0; angle < 2 * Math.PI; angle += Math.PI / 4) {
        pen.fillRect(
          centreX + reach * Math.cos(angle) - size / 2,
          centreY + reach * Math.sin(angle) - size / 2,
          size,
          size,
        );
      }
    }
    const type = 17 * devicePixelRatio;
    const rise =
      Math.max(tile, 1.5 * type) * (0.5 + 0.5 * (still ? 0.5 : Math.sqrt(age / LABEL_MS)));
    Object.assign(pen, {
      font: `800 ${type}px system-ui, sans-serif`,
      textAlign: "center",
      lineJoin: "round",
    });
    Object.assign(pen, { lineWidth: type / 4, strokeStyle: this.colour("--backdrop") });
    const half = pen.measureText(text).width / 2 + 2;
    const [atX, atY] = [
      Math.max(half, Math.min(this.canvas.width - half, centreX)),
      Math.max(type, centreY - rise),
    ];
    pen.strokeText(text, atX, atY);
    pen.fillText(text, atX, atY);
  }
}
