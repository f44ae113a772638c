// Writes results as a code for a chat. results_code.py describes it, and reads it.
"use strict";

const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** @param {bigint} value @param {number} length */
function base62(value, length) {
  let text = "";
  for (let rest = value; text.length < length; rest /= 62n)
    text = DIGITS[Number(rest % 62n)] + text;
  return text;
}

/** Packs three moves into a byte. @param {string} moves */
function packedMoves(moves) {
  return (moves.match(/.{1,3}/g) ?? []).map((three) =>
    [...three].reduce((sum, move, place) => sum + ("LRUDZ".indexOf(move) + 1) * 6 ** place, 0),
  );
}

/** Returns zlib's format. A browser from before 2023 can't compress, and only wraps. @param {number[]} bytes */
async function deflated(bytes) {
  if (typeof CompressionStream !== "undefined") {
    const stream = new Blob([new Uint8Array(bytes)])
      .stream()
      .pipeThrough(new CompressionStream("deflate"));
    return [...new Uint8Array(await new Response(stream).arrayBuffer())];
  }
  let [low, high] = [1, 0];
  const wrapped = [0x78, 1];
  for (const [index, byte] of bytes.entries()) {
    if (index % 255 === 0) {
      const size = Math.min(255, bytes.length - index);
      wrapped.push(Number(index + size === bytes.length), size, 0, 255 - size, 255);
    }
    wrapped.push(byte);
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return [...wrapped, high >> 8, high & 255, low >> 8, low & 255];
}

/** @param {Player} player @param {Attempt[]} attempts */
async function resultsCode(player, attempts) {
  /** @type {(each: Attempt) => string} */
  const keyOf = (each) => `${tilesOf(each)} ${each.name}`;
  const levels = new Map(attempts.map((each) => [keyOf(each), each]));
  const keys = [...levels.keys()];
  const head = [
    player.name,
    [...levels.values()].map((each) => [each.name, each.rows[0].length]),
    attempts.map((each) => keys.indexOf(keyOf(each))),
    attempts.map((each) => Math.round(each.seconds * 10)),
    attempts.map((each) => each.outcome[0]).join(""),
    attempts.map((each) => each.id),
  ];
  const tiles = [...levels.values()].map((each) =>
    (each.rows.join("").match(/..?/g) ?? []).map(
      ([one, two]) => 1 + Number(one) + 9 * (two ? Number(two) + 1 : 0),
    ),
  );
  const parts = [
    [...new TextEncoder().encode(JSON.stringify(head))],
    ...tiles,
    ...attempts.map((each) => packedMoves(each.moves)),
  ];
  const who = new TextEncoder().encode(JSON.stringify([player.id, player.renames ?? 0]));
  const bytes = await deflated([...parts.flatMap((part) => [...part, 0]), ...who]);
  let [code, check] = ["MDR1", 1];
  for (let start = 0; start < bytes.length; start += 32) {
    let value = 0n;
    for (let index = start; index < start + 32; index++)
      value = value * 256n + BigInt(bytes[index] ?? 0);
    check = Number((BigInt(check) * 131n + value + 1n) % 238321n);
    code += base62(value, 43) + base62(BigInt(check), 3);
  }
  return `${code}MDRend`;
}
