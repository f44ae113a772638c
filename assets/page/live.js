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
   * @param {() => Progress} progress
   * @param {(state: "sent" | "offline" | "refused", reason: string) => void} report
   */
  constructor(limits, progress, report) {
    this.limits = limits;
    this.progress = progress;
    this.report = report;
    /** This holds each attempt and name as the server has it, by id. @type {Map<string, string>} */
    this.delivered = new Map();
    this.busy = false;
    this.levelIndices = new Map(GAME.levels.map((level) => [tilesOf(level), level.index]));
    /** The server gives another value here each time that it is started. */
    this.hostRun = "";
    setInterval(() => this.checkIn(), CHECK_IN_MS);
  }

  /** Sends the name again, to learn whether the host is still there. */
  checkIn() {
    this.delivered.delete(this.progress().player.id);
    this.send();
  }

  /** Returns as many of the attempts that the server lacks as fit in a request. */
  due() {
    const batch = [];
    let room = this.limits.moves;
    for (const each of this.progress().attempts) {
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
    for (;;) {
      const { id, name } = this.progress().player;
      const batch = this.due();
      if (!batch.length && this.delivered.get(id) === name) break;
      const attempts = batch.map((each) => each.attempt);
      const arrived = await this.post(JSON.stringify({ player: id, name, attempts }));
      if (arrived) {
        this.delivered.set(id, name);
        for (const each of batch) this.delivered.set(each.attempt.id, each.version);
      }
      // The random part keeps a class that lost the network together from retrying together.
      await pause(arrived ? SEND_GAP_MS : RETRY_MS * (0.5 + Math.random()));
      const until = performance.now() + UNDER_WAY_GAP_MS - SEND_GAP_MS;
      const nothingEnded = () => this.due().every((each) => each.attempt.outcome === "playing");
      while (performance.now() < until && nothingEnded()) await pause(100);
    }
    this.busy = false;
  }

  /** @param {string} body */
  async post(body) {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
    try {
      const headers = { "Content-Type": "application/json" };
      const response = await fetch(location.pathname, {
        method: "POST",
        headers,
        body,
        signal: abort.signal,
        keepalive: true,
      });
      const text = await response.text();
      // A school's login page also answers with 200, but not with this word.
      if (response.ok && text === "kept") {
        // A host that was restarted may have lost its last writes, so it gets everything again.
        const run = response.headers.get("Host-Run") ?? "";
        if (run !== this.hostRun) this.delivered.clear();
        this.hostRun = run;
        this.report("sent", "");
        return true;
      }
      if (response.ok || response.status === 429) this.report("offline", "");
      else
        this.report(
          "refused",
          response.status === 404 ? "This invitation has ended." : text.slice(0, 200),
        );
    } catch {
      this.report("offline", "");
    } finally {
      clearTimeout(timer);
    }
    return false;
  }
}
