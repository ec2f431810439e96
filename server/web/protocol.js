// The messages of docs/protocol.md that the page reads, as types. No browser loads this file.

/**
 * @typedef {{rows: number, cols: number, tiles: number[]}} Board Row by row; 0 is the gap.
 * @typedef {Board & {seed: string | null, shuffle?: number, seq: number, start_seq?: number,
 *   moves: number, elapsed_ms: number, solved: boolean, race?: boolean, stopped?: boolean,
 *   watch?: boolean}} State
 * @typedef {{player: string, rows: number, cols: number, moves: number, elapsed_ms: number,
 *   place?: number, assisted: boolean, bot?: boolean}} Solved
 * @typedef {{player: string, ready: boolean, watch: boolean, bot: boolean, connected: boolean,
 *   wins: number, status?: string}} Member
 * @typedef {{room: string | null, host: string | null, phase: string, rows: number, cols: number,
 *   shuffle?: number, chosen_seed?: boolean, players: Member[], unlisted?: number,
 *   countdown_ms: number, limit_ms: number, note?: string}} Roster
 * @typedef {{player: string, tiles: number[], moves: number, percent: number}} Racer
 * @typedef {{player: string, place: number | null, moves: number, elapsed_ms: number, wins: number,
 *   percent: number, status: string, bot?: boolean}} Standing
 * @typedef {{rows: number, cols: number, seed: string, shuffle?: number,
 *   standings: Standing[]}} Results
 *
 * @typedef {{type: string} & Record<string, unknown>} Request
 * @typedef {{id?: number} & (
 *   | {type: "welcome" | "hello", player: string, token: string, note?: string}
 *   | {type: "state" | "go"} & State
 *   | {type: "ack", seq: number}
 *   | {type: "solved"} & Solved
 *   | {type: "hint", tile: number, dir: string}
 *   | {type: "solution", path: string, optimal: boolean}
 *   | {type: "par", moves: number, optimal: boolean}
 *   | {type: "room"} & Roster
 *   | {type: "countdown", ms: number}
 *   | {type: "progress", players: Racer[], elapsed_ms: number}
 *   | {type: "results"} & Results
 *   | {type: "said", player: string, text: string}
 *   | {type: "ok" | "pong"}
 *   | {type: "error", code: string, message: string}
 *   | {type: "bye", reason: string, message: string})} Message
 */
export {};
