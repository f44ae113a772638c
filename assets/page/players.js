// Knows who has played on this device, and asks who is playing wherever a name leaves that open.
"use strict";

/** Results show as much of an id, where two players have one name. */
const TAG_LENGTH = 4;

/** Returns the id of this tab's player, after noting a new one. @param {string} [id] */
function playerOfThisTab(id) {
  try {
    if (id) sessionStorage.setItem(`${KEY_PREFIX}player`, id);
    return sessionStorage.getItem(`${KEY_PREFIX}player`);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string[]} links */
const newPlayer = (name, links = []) => new Progress({ id: randomId(12), name, links });

class Device {
  /** @param {string} link The address may name the player. */
  constructor(link) {
    this.link = link;
    /** This holds everyone's progress by their id. @type {Map<string, Progress>} */
    this.players = new Map();
    this.load();
    const last =
      this.players.get(playerOfThisTab() ?? "") ?? this.players.get(storage.get("last-player"));
    const listed = [last, ...this.players.values()];
    const known = link
      ? (listed.find((each) => each?.player.links?.includes(link)) ??
        listed.find((each) => each?.player.name === link))
      : last;
    /** A link with a new name may be this player's, and only they can say. */
    this.former = !known && last?.attempts.length ? last : null;
    this.current = known ?? newPlayer(link, link ? [link] : []);
    if (!this.former) this.choose(this.current, true);
  }

  /** Takes in what other tabs have stored. */
  load() {
    const attempts = storage.all("attempt:").filter(isAttempt);
    for (const each of storage.all("player:").filter(isPlayer)) {
      const own = this.current?.id === each.id ? this.current : this.players.get(each.id);
      this.players.set(each.id, own ?? new Progress(each));
    }
    for (const each of this.players.values()) each.load(attempts);
  }

  /** Makes it this player's turn. @param {Progress} progress @param {boolean} ownsLink */
  choose(progress, ownsLink) {
    const links = progress.player.links ?? [];
    const isNewLink = ownsLink && this.link && !links.includes(this.link);
    progress.change(isNewLink ? { links: [...links, this.link] } : {});
    this.players.set(progress.id, progress);
    Object.assign(this, { current: progress, former: null });
    storage.set("last-player", progress.id);
    playerOfThisTab(progress.id);
    if (this.link && !ownsLink) this.dropLink();
  }

  /** Takes the name out of the address, or a reload would go back to that player. */
  dropLink() {
    const address = new URL(location.href);
    address.searchParams.delete("player");
    this.link = "";
    try {
      history.replaceState(null, "", address);
    } catch {
      // A sandboxed frame may refuse, but it keeps no players either.
    }
  }

  others() {
    return [...this.players.values()]
      .filter((each) => each.id !== this.current.id && (each.player.name || each.attempts.length))
      .sort((one, other) => one.player.name.localeCompare(other.player.name));
  }

  /** Returns the current player, and then everyone else who has attempts at this pack. */
  withResults() {
    return [this.current, ...this.others().filter((each) => each.attempts.length)];
  }

  /** @param {Progress} progress */
  labelOf({ id, player: { name } }) {
    const hasNamesake = [this.current, ...this.others()].some(
      (each) => each.id !== id && each.player.name === name,
    );
    return (name || "No name") + (hasNamesake ? ` #${id.slice(0, TAG_LENGTH)}` : "");
  }
}

/** @param {Progress} progress */
function standingOf(progress) {
  const won = GAME.levels.filter((level) => progress.hasWon(level)).length;
  return `${won} of ${GAME.levels.length} won · ${counted(progress.attempts.length, "attempt")}`;
}

/** @param {string} title @param {string} detail @param {() => void} onclick */
function choiceRow(title, detail, onclick, isCurrent = false) {
  const name = Object.assign(element("span", "", title), { dir: "auto" });
  const button = element(
    "button",
    "",
    element("span", "words", name, element("small", "", detail)),
  );
  button.setAttribute("aria-current", String(isCurrent));
  return element("li", "", Object.assign(button, { onclick }));
}

/** @param {Game} game */
function showPlayers(game) {
  const { device } = game;
  device.load();
  /** @type {(progress: Progress) => void} */
  const choose = (progress) => {
    showSheet(null);
    if (progress !== device.current) game.playAs(progress);
  };
  byId("player-list").replaceChildren(
    ...[device.current, ...device.others()].map((each) =>
      choiceRow(
        device.labelOf(each),
        standingOf(each),
        () => choose(each),
        each === device.current,
      ),
    ),
  );
  byId("new-player").onclick = () => {
    choose(newPlayer(""));
    byId("player-name").focus();
  };
  showSheet("players");
}

/**
 * Asks whether a name is a new one for this player. Closing the sheet changes nothing.
 * @param {Game} game @param {Progress} earlier @param {string} name
 */
function askAboutName(game, earlier, name) {
  const { device } = game;
  const [isFromLink, backToResults] = [earlier !== device.current, openSheet()?.id === "results"];
  /** @type {(progress: Progress) => void} */
  const answer = (progress) => {
    showSheet(null);
    if (progress === earlier) earlier.rename(name);
    if (progress !== device.current || isFromLink) game.playAs(progress, isFromLink);
    game.showName();
    game.sender?.send();
    if (backToResults) showResults(game);
  };
  const namesakes = device.others().filter((each) => name && each.player.name === name);
  const old = earlier.player.name;
  const isNobody = !old && !earlier.attempts.length;
  const rename = choiceRow(
    old ? `Rename ${old}` : "Name the last player",
    `The same player, with ${counted(earlier.attempts.length, "attempt")}`,
    () => answer(earlier),
  );
  byId("new-name-text").textContent = isNobody
    ? `${name} has played here before.`
    : `${old || "Someone without a name"} was playing here. Who ${name ? `is ${name}` : "plays without a name"}?`;
  byId("new-name-list").replaceChildren(
    ...namesakes.map((each) =>
      choiceRow(`Go on as ${device.labelOf(each)}`, standingOf(each), () => answer(each)),
    ),
    ...(isNobody ? [] : [rename]),
    choiceRow("Someone else", "Everyone keeps their own wins", () =>
      answer(isFromLink || isNobody ? device.current : newPlayer(name)),
    ),
  );
  showSheet("new-name");
}

/** A first name counts as it is typed. One that replaces another waits for an answer. @param {Game} game */
function listenToNames(game) {
  for (const field of [fieldById("player-name"), fieldById("results-name")]) {
    /** This is the name that the player had when the typing began. @type {string | null} */
    let before = null;
    field.maxLength = GAME.mostNameLength;
    field.oninput = () => {
      before ??= game.progress.player.name;
      if (!before) game.rename(field.value);
    };
    field.onblur = () => {
      const [old, name] = [before, tidyName(field.value)];
      // The field also loses the focus when the whole window does, and then the typing goes on.
      if (old === null || document.activeElement === field) return;
      before = null;
      game.device.load();
      const isTaken = game.device.others().some((each) => each.player.name === name);
      if (name !== old && (old || isTaken)) {
        if (!old) game.progress.rename("");
        askAboutName(game, game.progress, name);
      }
      game.showName();
      game.sender?.send();
    };
  }
  addEventListener("storage", ({ key }) => {
    if (key === `${KEY_PREFIX}player:${game.progress.id}`) game.showName();
    // Another tab may close before it has sent its last moves.
    else if (key?.startsWith(`${KEY_PREFIX}attempt:`)) game.device.load();
  });
  document.addEventListener("visibilitychange", () => document.hidden || game.device.load());
  byId("show-players").onclick = () => showPlayers(game);
}
