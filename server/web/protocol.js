// The messages of docs/protocol.md that the page reads, as types. No browser loads this file.

/**
 * @typedef {{rows: number, cols: number, tiles: number[]}} Board Row by row; 0 is the gap.
 * @typedef {Board & {seed: string | null, shuffle?: number, seq: number, start_seq?: number,
 *   moves: number, elapsed_ms: number, solved: boolean, race?: boolean, stopped?: boolean,
 *   watch?: boolean, daily?: string}} State
 * @typedef {{player: string, rows: number, cols: number, moves: number, elapsed_ms: number,
 *   place?: number, assisted: boolean, bot?: boolean, total_ms: number, result?: string,
 *   reason?: string}} Solved
 * @typedef {{player: string, ready: boolean, watch: boolean, bot: boolean, connected: boolean,
 *   wins: number, status?: string, ghost?: boolean}} Member
 * @typedef {{room: string | null, host: string | null, phase: string, rows: number, cols: number,
 *   shuffle?: number, chosen_seed?: boolean, players: Member[], unlisted?: number,
 *   countdown_ms: number, limit_ms: number, note?: string}} Roster
 * @typedef {{player: string, tiles: number[], moves: number, percent: number}} Racer
 * @typedef {{player: string, place: number | null, moves: number, elapsed_ms: number, wins: number,
 *   percent: number, status: string, bot?: boolean}} Standing
 * @typedef {{rows: number, cols: number, seed: string | null, shuffle?: number,
 *   standings: Standing[]}} Results
 * @typedef {{player: string, moves: number, total_ms: number, result: string, you?: boolean}} Entry
 * @typedef {{rows: number, cols: number, seed: string | null, daily?: string,
 *   entries: Entry[]}} Top
 * @typedef {{total_ms: number | null, moves: number, result?: string}} Attempt
 * @typedef {{solves: number, best_ms: number | null, best_result: string | null,
 *   fewest_moves: number | null, fewest_result: string | null, ao5_ms: number | null,
 *   ao12_ms: number | null, ao100_ms: number | null, tps: number | null, recent: Attempt[]}} Stats
 * @typedef {Board & {result: string, player: string, path: string, gaps_ms: number[],
 *   moves: number, total_ms: number, unix_ms: number}} Replay
 * @typedef {{type: "saved", result: string}
 *   | {type: "unsaved", result: string, lost: boolean}
 *   | {type: "best", result: string, fastest: boolean, shortest: boolean}} Receipt
 *
 * @typedef {{type: string} & Record<string, unknown>} Request
 * @typedef {{id?: number} & (
 *   | {type: "welcome" | "hello", player: string, token: string, note?: string, key?: string,
 *       restored?: boolean}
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
 *   | Receipt
 *   | {type: "top"} & Top
 *   | {type: "stats"} & Stats
 *   | {type: "replay"} & Replay
 *   | {type: "record"} & Replay
 *   | {type: "export", count: number, next: string | null}
 *   | {type: "ok" | "pong"}
 *   | {type: "error", code: string, message: string}
 *   | {type: "bye", reason: string, message: string})} Message
 */
export {};
