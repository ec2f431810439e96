// The built-in pictures, on a square of 1000. Colour drifts both across and down in each, and
// detail is everywhere, so that no two tiles look alike.

/** @typedef {CanvasRenderingContext2D} Pen */

const TURN = 2 * Math.PI;

/** @param {number} light @param {number} chroma @param {number} hue */
const ink = (light, chroma, hue) => `oklch(${light} ${chroma} ${hue})`;

/**
 * The same scatter every time, from 0 to 1.
 * @param {number} index
 */
const scatter = (index) => Math.abs(Math.sin(index * 127.1 + 3) * 43758.5453) % 1;

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
function disc(pen, colour, x, y, radius, height = radius, tilt = 0) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, radius, height, tilt, 0, TURN);
  pen.fill();
}

/** @param {Pen} pen @param {string | CanvasGradient} colour @param {number[][]} corners */
function shape(pen, colour, corners) {
  pen.fillStyle = colour;
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(x, y);
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 */
function block(pen, colour, x, y, width, height, arch = 0) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, [arch, arch, 0, 0]);
  pen.fill();
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} size @param {number} hue */
function balloon(pen, x, y, size, hue) {
  const at = (/** @type {number[][]} */ points) =>
    points.map(([right, down]) => [x + right * size, y + down * size]);
  shape(
    pen,
    "#3a2545",
    at([
      [-0.2, 1.25],
      [-0.13, 1.55],
      [0.13, 1.55],
      [0.2, 1.25],
      [0.17, 1.25],
      [0.1, 1.52],
      [-0.1, 1.52],
      [-0.17, 1.25],
    ]),
  );
  shape(
    pen,
    "#3a2545",
    at([
      [-0.16, 1.48],
      [0.16, 1.48],
      [0.12, 1.7],
      [-0.12, 1.7],
    ]),
  );
  [1, 0.78, 0.5, 0.18].forEach((width, stripe) => {
    const colour = stripe % 2 ? "#fff4dc" : ink(0.62 + stripe * 0.03, 0.18, hue + stripe * 10);
    disc(pen, colour, x, y, size * width, size);
    shape(
      pen,
      colour,
      at([
        [-0.77 * width, 0.63],
        [0.77 * width, 0.63],
        [0.21 * width, 1.28],
        [-0.21 * width, 1.28],
      ]),
    );
  });
}

/** @param {Pen} pen @param {number} layer 0 is the farthest. */
function ridge(pen, layer) {
  /** @param {number} x */
  const top = (x) =>
    600 +
    layer * 78 +
    44 * Math.sin(x / (95 + layer * 22) + layer * 2.1) +
    (18 - layer * 3) * Math.sin(x / 37 + layer);
  const light = 0.68 - layer * 0.085;
  const wash = pen.createLinearGradient(0, 0, 1000, 0);
  [190, 270, 355].forEach((hue, stop) =>
    wash.addColorStop(stop / 2, ink(light, 0.1 + stop * 0.02, hue - layer * 8)),
  );
  shape(pen, wash, [
    ...Array.from({ length: 201 }, (_, step) => [step * 5, top(step * 5)]),
    [1000, 1000],
    [0, 1000],
  ]);
  for (let tree = 0; tree < layer * 6; tree++) {
    const x = scatter(tree + layer * 50) * 1000;
    const size = (9 + layer * 4) * (0.7 + scatter(tree) * 0.7);
    for (let tier = 0; tier < 3; tier++) {
      const y = top(x) + 8 - tier * size * 0.8;
      const half = size * (1 - tier * 0.22);
      shape(pen, wash, [
        [x - half, y],
        [x + half, y],
        [x, y - size * 1.6],
      ]);
    }
  }
}

/** @param {Pen} pen */
function balloons(pen) {
  for (let ring = 15; ring >= 0; ring--)
    disc(
      pen,
      ink(0.93 - ring * 0.033, 0.11 + Math.min(ring, 6) * 0.008, 88 - ring * 13.5),
      660,
      560,
      110 + ring * 53,
    );
  disc(pen, "#fffbe8", 660, 560, 84);
  for (let star = 0; star < 90; star++)
    disc(
      pen,
      "#fff8e0c0",
      scatter(star) * 1000,
      scatter(star + 200) ** 2 * 420,
      1.2 + scatter(star + 400) * 2.4,
    );
  for (const [x, y, size] of [
    [60, 470, 1],
    [800, 380, 1.2],
    [430, 110, 0.8],
  ]) {
    block(pen, "#fff1e4", x, y, 150 * size, 26 * size, 26);
    block(pen, "#fff1e4", x + 30 * size, y - 26 * size, 72 * size, 44 * size, 40);
  }
  for (let layer = 0; layer < 5; layer++) ridge(pen, layer);
  for (let fly = 0; fly < 70; fly++)
    disc(
      pen,
      ink(0.88, 0.14, 160 - fly * 2.4),
      (fly + scatter(fly)) * 14.3,
      850 + scatter(fly + 90) * 145,
      2 + scatter(fly + 7) * 4,
    );
  for (const [x, y, size, hue] of [
    [250, 235, 135, 22],
    [560, 290, 58, 235],
    [840, 150, 84, 165],
    [440, 490, 36, 300],
    [930, 490, 28, 20],
    [665, 75, 30, 60],
    [70, 60, 26, 200],
  ])
    balloon(pen, x, y, size, hue);
}

/** @param {Pen} pen */
function dahlia(pen) {
  const golden = Math.PI * (3 - Math.sqrt(5));
  block(pen, "#241f31", 0, 0, 1000, 1000);
  for (let petal = 330; petal > 0; petal--) {
    const angle = petal * golden;
    const reach = 11 * petal ** 0.73;
    const size = 13 + 3.4 * Math.sqrt(reach);
    const [x, y] = [470 + reach * Math.cos(angle), 480 + reach * Math.sin(angle)];
    const hue = (angle * 360) / TURN + reach * 0.12;
    const light = 0.9 - reach * 0.00052;
    disc(pen, "#1c143040", x + 2, y + 4, size * 1.06, size * 0.68, angle);
    disc(pen, ink(light, 0.15, hue), x, y, size, size * 0.6, angle);
    disc(pen, ink(light + 0.08, 0.12, hue + 14), x, y, size * 0.72, size * 0.3, angle);
    disc(
      pen,
      "#fffbe8",
      x + size * 0.74 * Math.cos(angle),
      y + size * 0.74 * Math.sin(angle),
      size * 0.06,
    );
  }
  disc(pen, "#fff3c4", 470, 480, 16);
}

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} street
 * @param {number} seed
 */
function house(pen, x, y, width, street, seed) {
  const hue = 70 - x * 0.17 - street * 22 - scatter(seed) * 60;
  const light = 0.66 + street * 0.03 + scatter(seed + 1) * 0.1;
  const roof = ink(0.4 + scatter(seed + 2) * 0.12, 0.11, hue + 20);
  if (seed % 4 === 0) disc(pen, roof, x + width / 2, y, width * 0.42);
  else
    shape(pen, roof, [
      [x - 6, y],
      [x + width + 6, y],
      [x + width / 2, y - width * (0.3 + scatter(seed + 3) * 0.4)],
    ]);
  block(pen, ink(light, 0.11, hue), x, y, width, 400);
  block(pen, "#1c143028", x + width - 12, y, 12, 400);
  // Walls darken towards the street, which sets each row of houses off from the next.
  for (let depth = 40; depth < 220; depth += 12) block(pen, "#1c143010", x, y + depth, width, 400);
  const panes = width > 105 ? 3 : 2;
  for (let pane = 0; pane < panes * 4; pane++) {
    const left = x + (((pane % panes) + 0.5) * (width - 20)) / panes - 5;
    const colour = scatter(seed * 9 + pane) > 0.42 ? "#ffeeb0" : "#2d2850";
    block(pen, colour, left, y + 18 + Math.floor(pane / panes) * 48, 18, 28, seed % 3 ? 9 : 0);
  }
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} size @param {number} hue */
function firework(pen, x, y, size, hue) {
  for (let ring = 1; ring <= 4; ring++) {
    for (let spark = 0; spark < 16; spark++) {
      const angle = ((spark + ring / 2) * TURN) / 16;
      const [right, down] = [Math.cos(angle), Math.sin(angle)].map(
        (part) => (part * size * ring) / 4,
      );
      disc(
        pen,
        ink(0.98 - ring * 0.04, 0.04 * ring, hue),
        x + right,
        y + down,
        size * 0.035 * ring,
        size * 0.008 * ring,
        angle,
      );
    }
  }
}

/** @param {Pen} pen */
function town(pen) {
  for (let ring = 13; ring >= 0; ring--)
    disc(pen, ink(0.66 - ring * 0.031, 0.11, 200 + ring * 10), 190, 150, 105 + ring * 62);
  for (let star = 0; star < 90; star++)
    disc(
      pen,
      "#fff8e0",
      scatter(star + 9) * 1000,
      scatter(star + 300) * 450,
      1 + scatter(star + 500) * 3,
    );
  for (const [x, y, size, hue] of [
    [480, 130, 115, 85],
    [700, 60, 85, 350],
    [900, 70, 90, 165],
    [330, 265, 55, 20],
    [70, 270, 70, 100],
    [330, 35, 45, 330],
    [40, 40, 50, 60],
  ])
    firework(pen, x, y, size, hue);
  disc(pen, "#fff6d6", 190, 150, 76);
  for (const [x, y, size] of [
    [165, 125, 16],
    [218, 172, 11],
    [175, 188, 7],
  ])
    disc(pen, "#eadfb8", x, y, size);
  for (let street = 0, seed = 1; street < 5; street++) {
    for (let x = -30 - street * 11; x < 1000; seed++) {
      const width = 84 + scatter(seed + 70) * 50;
      house(
        pen,
        x,
        410 + street * 122 - x * (0.24 - street * 0.05) - scatter(seed + 30) * 60,
        width,
        street,
        seed,
      );
      x += width + 3;
    }
  }
}

/** @type {Record<string, (pen: Pen) => void>} */
export const PAINTINGS = { balloons, town, dahlia };

/** @param {string} name @param {number} side In pixels. */
export function paint(name, side) {
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = canvas.getContext("2d");
  pen?.scale(side / 1000, side / 1000);
  if (pen) PAINTINGS[name](pen);
  return canvas;
}
