// Sends attempts to the server that the page came from, and sends again whatever didn't arrive.
"use strict";

const SEND_GAP_MS = 250;
/** An attempt that is under way is sent less often than one that has ended. */
const UNDER_WAY_GAP_MS = 850;
const RETRY_MS = 2000;
/** With the gap and the timeout, this keeps "Live" from being wrong for ten seconds. */
const CHECK_IN_MS = 3000;
const TIMEOUT_MS = 5000;

/** @type {(milliseconds: number) => Promise<void>} */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

class Sender {
  /**
   * @param {NonNullable<GameData["live"]>} limits
   * @param {() => Progress[]} players These are sent, and the first is playing now.
   * @param {(state: "sent" | "offline" | "refused", reason: string) => void} report
   */
  constructor(limits, players, report) {
    this.limits = limits;
    this.players = players;
    this.report = report;
    /** This holds each attempt and name as the server has it, by id. @type {Map<string, string>} */
    this.delivered = new Map();
    this.busy = false;
    this.levelIndices = new Map(GAME.levels.map((level) => [tilesOf(level), level.index]));
    /** The server gives another value here each time that it is started. */
    this.hostRun = "";
    setInterval(() => this.checkIn(), CHECK_IN_MS);
    // A phone may close a hidden page without another event.
    document.addEventListener("visibilitychange", () => document.hidden && this.sendAtOnce());
    addEventListener("pagehide", () => this.sendAtOnce());
  }

  /** Sends the name again, to learn whether the host is still there. */
  checkIn() {
    this.delivered.delete(this.players()[0]?.id);
    this.send();
  }

  /** Returns a message for each player of whom the server lacks something. */
  due() {
    return this.players().flatMap((progress) => {
      const [{ id, name, renames = 0 }, batch] = [progress.player, this.batchOf(progress)];
      const versions = [[id, name], ...batch.map((each) => [each.attempt.id, each.version])];
      const message = { player: id, name, renames, attempts: batch.map((each) => each.attempt) };
      return batch.length || this.delivered.get(id) !== name ? [{ message, versions }] : [];
    });
  }

  /** Returns as many of the attempts that the server lacks as fit in a request. @param {Progress} progress */
  batchOf(progress) {
    const batch = [];
    let room = this.limits.moves;
    for (const each of progress.attempts) {
      const { id, outcome } = each;
      const version = `${each.moves.length} ${outcome}`;
      if (this.delivered.get(id) === version) continue;
      const level = this.levelIndices.get(tilesOf(each));
      const moves = each.moves.slice(0, this.limits.moves);
      if (level === undefined) continue;
      if (moves.length > room || batch.length === this.limits.attemptsARequest) break;
      room -= moves.length;
      batch.push({ version, attempt: { id, level, moves, seconds: each.seconds, outcome } });
    }
    return batch;
  }

  /** Sends until nothing is due. It does no harm to call this often. */
  async send() {
    if (this.busy) return;
    this.busy = true;
    for (let due = this.due(); due.length; due = this.due()) {
      const replies = await Promise.all(due.map((each) => this.post(each)));
      const failure = replies.find(({ state }) => state !== "sent");
      const { state, reason } = failure ?? replies[0];
      this.report(state, reason);
      // The random part keeps a class that lost the network together from retrying together.
      await pause(failure ? RETRY_MS * (0.5 + Math.random()) : SEND_GAP_MS);
      const until = performance.now() + UNDER_WAY_GAP_MS - SEND_GAP_MS;
      const nothingEnded = () =>
        this.due().every(({ message }) =>
          message.attempts.every((each) => each.outcome === "playing"),
        );
      while (performance.now() < until && nothingEnded()) await pause(100);
    }
    this.busy = false;
  }

  /** Sends what is due without waiting its turn. The requests outlive the page. */
  sendAtOnce() {
    for (const each of this.due()) this.post(each);
  }

  /**
   * @param {{message: object, versions: string[][]}} due
   * @returns {Promise<{state: "sent" | "offline" | "refused", reason: string}>}
   */
  async post({ message, versions }) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
    try {
      const headers = { "Content-Type": "application/json", Edition: `${this.limits.edition}` };
      const response = await fetch(location.pathname, {
        method: "POST",
        headers,
        body: JSON.stringify(message),
        signal: abort.signal,
        keepalive: true,
      });
      const text = await response.text();
      // A school's login page also answers with 200, but not with this word.
      if (response.ok && text === "kept") {
        // A host that was restarted may have lost its last writes, so it gets everything again.
        const run = response.headers.get("Host-Run") ?? "";
        if (this.hostRun && run !== this.hostRun) this.delivered.clear();
        else for (const [id, version] of versions) this.delivered.set(id, version);
        this.hostRun = run;
        return { state: "sent", reason: "" };
      }
      if (response.ok || response.status === 429) return { state: "offline", reason: "" };
      const reason = response.status === 404 ? "This invitation has ended." : text.slice(0, 200);
      return { state: "refused", reason };
    } catch {
      return { state: "offline", reason: "" };
    } finally {
      clearTimeout(timer);
    }
  }
}
