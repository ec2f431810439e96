// The dialog for a board's size, seed or layout. In a room it sets up the next race or match.

import { offerCovered } from "../state/actions.js";
import { needsCover } from "../state/cover.js";
import { byId, dialogById, focusBoard, inputById, onClick, onSubmit } from "../views/dom.js";
import { drawFormat, readFormat, resetFormat } from "./format_fields.js";

/** @import {Request} from "../state/protocol.js" */
/** @import {Session} from "../state/session.js" */

/** @param {boolean} isForRoom @returns {Request} */
function readForm(isForRoom) {
  const layout = inputById("deal-layout").value;
  if (layout.trim() && !isForRoom) return { type: "new", layout };
  const easy = inputById("deal-easy").checked;
  return {
    type: isForRoom ? "setup" : "new",
    rows: inputById("deal-rows").valueAsNumber,
    cols: inputById("deal-cols").valueAsNumber,
    seed: inputById("deal-seed").value.trim() || undefined,
    ...(easy ? { easy } : { shuffle: isForRoom ? 0 : undefined }),
  };
}

/** @param {Session} session */
export function setUpDealDialog(session) {
  const dialog = dialogById("deal");
  const presets = byId("presets").querySelectorAll("button");
  const [rows, cols] = [inputById("deal-rows"), inputById("deal-cols")];

  function markPreset() {
    for (const preset of presets)
      preset.ariaPressed = String(preset.value === rows.value && preset.value === cols.value);
  }

  function open() {
    const { room, nextDeal } = session;
    rows.valueAsNumber = nextDeal.rows ?? 4;
    cols.valueAsNumber = nextDeal.cols ?? 4;
    inputById("deal-easy").checked = Boolean(nextDeal.shuffle);
    inputById("deal-seed").value = inputById("deal-layout").value = "";
    byId("layout-field").hidden = Boolean(room);
    byId("deal-title").textContent = room ? "The next race" : "Choose a board";
    byId("deal-submit").textContent = room ? "Set up the race" : "Deal";
    byId("deal-problem").textContent = "";
    markPreset();
    resetFormat(room);
    dialog.showModal();
  }

  onClick("open-deal", open);
  onClick("open-setup", open);
  dialog.addEventListener("input", markPreset);
  // A menu that is set by some assistive tools fires only "change".
  for (const type of ["input", "change"])
    dialog.addEventListener(type, ({ target }) =>
      drawFormat(session.room, target === byId("deal-format")),
    );
  for (const preset of presets) {
    preset.addEventListener("click", () => {
      rows.value = cols.value = preset.value;
      markPreset();
    });
  }
  onSubmit("deal-form", async () => {
    const request = readForm(Boolean(session.room));
    if (session.room) Object.assign(request, readFormat(session.room));
    const isCovered = request.type === "new" && needsCover(request);
    const refusal = await (isCovered ? offerCovered(session, request) : session.attempt(request));
    byId("deal-problem").textContent = refusal;
    if (refusal !== null) return;
    if (session.room) session.dealNext();
    dialog.close();
    focusBoard();
  });
}
