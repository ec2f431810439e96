// Made from the message table by scripts/generate. Do not edit.

/** @type {Record<string, string>} What each `reason` in `solved` tells a player. */
export const UNRANKED_REASONS = {
  layout: "Not ranked: the server has no record of dealing this board.",
  shuffle: "Ranked among those who played this easy board.",
  chosen_seed: "Ranked among those who played this seed.",
  daily: "Ranked among those who played this daily puzzle.",
  repeat: "Not ranked: only your first try at a board counts.",
  bot: "Not ranked: a bot or a ghost was in the race.",
  restored: "Not ranked: a restart or a long cut interrupted the solve.",
  assisted: "Not ranked: you had a hint or a solution.",
  undo: "Not ranked: you took a move back.",
  too_long: "Not ranked: the solve had too many moves to keep.",
  one_request: "Ranked by moves alone: they all arrived at once.",
  late: "Ranked by moves alone: the connection held up the finish.",
  moved: "Your try goes on in another tab or on another device.",
  challenge: "Ranked among those who answered this challenge.",
};
