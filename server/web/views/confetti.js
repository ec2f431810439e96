// A burst of little tiles from the board.

import { tileColour } from "./colours.js";
import { byId, make, prefersStillness } from "./dom.js";

const PIECES = 110;
const STEPS = 14;

/** @param {DOMRect} from */
export function throwConfetti(from) {
  if (prefersStillness()) return;
  for (let index = 0; index < PIECES; index++) {
    const piece = make("i", "");
    piece.style.background = tileColour("rows", { rows: 5, cols: 1 }, (index % 5) + 1);
    byId("confetti").append(piece);
    const flight = piece.animate(flightFrom(from, index % 2), {
      duration: 1700 + Math.random() * 1100,
    });
    flight.onfinish = () => piece.remove();
  }
}

/** @param {DOMRect} box @param {number} side 0 for the left corner, 1 for the right. */
function flightFrom(box, side) {
  const across = (Math.random() * 1.15 - 0.25) * box.width * (side ? -1 : 1);
  const lift = (0.5 + Math.random()) * Math.max(box.height, 320);
  const spin = (Math.random() - 0.5) * 1400;
  const scale = 0.5 + Math.random() * 0.8;
  return Array.from({ length: STEPS + 1 }, (_, step) => {
    const time = step / STEPS;
    const thrust = 1 - (1 - time) ** 4;
    const x = box.left + side * box.width + across * thrust;
    const y = box.bottom - lift * (thrust - 0.8 * time * time);
    return {
      transform: `translate(${x}px, ${y}px) rotate3d(1, 0.6, 1, ${spin * time}deg) scale(${scale})`,
      opacity: Math.min(1, (1 - time) * 4),
    };
  });
}
