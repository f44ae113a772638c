// These types serve the type checker only. The scripts share one global scope, in the order that
// editor/formats/page.py lists them.

type Move = "L" | "R" | "U" | "D";
type TileName = "solid" | "empty" | "player" | "exit" | "potion" | "treasure" | "goblin" | "ogre";
type SoundName = "bump" | "hit" | "potion" | "treasure" | "death" | "win";

/** The Python side writes this into the page. */
interface GameData {
  title: string;
  rules: {
    tiles: Record<TileName, number>;
    items: number[];
    healthChange: number[];
    maxHealth: number;
    moves: Record<Move, [number, number]>;
    undo: string;
    mostMoves: number;
  };
  levels: Level[];
  mostNameLength: number;
  live: { attemptsARequest: number; moves: number; edition: number } | null;
  sounds: { rate: number; volume: number; notes: Record<SoundName, number[][]> };
  art: Record<string, string>;
}

interface Level {
  /** This is its place in the pack, which may also hold levels that can't be played. */
  index: number;
  name: string;
  intro: string;
  rows: string[];
  parMoves: number | null;
  parTreasures: number | null;
}

/** A state links to the one before it, so undo is one step back along the chain. */
interface State {
  x: number;
  y: number;
  health: number;
  taken: ReadonlySet<string>;
  status: "running" | "win" | "lose";
  moves: number;
  treasures: number;
  before: State | null;
}

interface Attempt {
  id: string;
  player: string;
  pack: string;
  name: string;
  rows: string[];
  /** The log has every move and undo. */
  moves: string;
  seconds: number;
  outcome: "playing" | "win" | "restart" | "left";
  began: number;
}

interface Player {
  id: string;
  /** The name is only a label. */
  name: string;
  /** This counts the changes of name, so that the latest is known wherever results meet. */
  renames?: number;
  /** An address with one of these names leads to this player, whatever they are called now. */
  links?: string[];
}

interface Burst {
  x: number;
  y: number;
  met: number;
  text: string;
  move: Move;
  began: number;
}
