import ELK from "elkjs/lib/elk.bundled.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fitCamera, neighbourOf, READABLE_ZOOM, bringIntoView } from "./camera.ts";
import { boxSize, layoutInput, readLayout } from "./layout.ts";

const box = (id, parent?) => ({ id, parent, ...boxSize(id) });
const line = (from, to, label?) => ({ id: `${from} → ${to}`, from, to, label });
const screen = { width: 800, height: 600 };

async function layOut(drawing, direction) {
  const layout = readLayout(await new ELK().layout(layoutInput(drawing, direction)));
  return { ...layout, at: Object.fromEntries(layout.boxes.map((placed) => [placed.id, placed])) };
}

function touches({ x, y }, rect) {
  return x >= rect.x - 1 && x <= rect.x + rect.width + 1 && y >= rect.y - 1 && y <= rect.y + rect.height + 1;
}

test.each([
  ["RIGHT", "x", "ArrowRight"],
  ["DOWN", "y", "ArrowDown"],
])("going %s, boxes lie in their groups and lines join their ends", async (direction, axis, key) => {
  const { at, lines, boxes } = await layOut(
    {
      boxes: [box("a"), box("g"), box("x", "g"), box("h", "g"), box("y", "h"), box("z"), box("last")],
      lines: [line("a", "x", "big"), line("x", "y", "inner"), line("g", "z"), line("z", "last")],
    },
    direction,
  );
  expect([touches(at.y, at.h), touches(at.h, at.g), touches(at.a, at.g)]).toEqual([true, true, false]);
  for (const { from, to, points } of lines) {
    expect([touches(points[0], at[from]), touches(points.at(-1), at[to])]).toEqual([true, true]);
    expect(at[from][axis]).toBeLessThan(at[to][axis]);
  }
  expect(touches(lines[1].label, at.g)).toBe(true);
  expect(neighbourOf(boxes, at.z, key)?.id).toBe("last");
  expect(neighbourOf(boxes, at.last, key)).toBeUndefined();
});

test("a long graph is shown from its start at a size that can be read, and pans only to what is out of view", async () => {
  const names = Array.from({ length: 30 }, (_, n) => `t${n}`);
  const layout = await layOut(
    { boxes: names.map((id) => box(id)), lines: names.slice(1).map((id, n) => line(`t${n}`, id)) },
    "RIGHT",
  );
  const isInView = ({ x, y, zoom }, rect) =>
    touches({ x: x + rect.x * zoom, y: y + rect.y * zoom }, { x: 0, y: 0, ...screen });
  const camera = fitCamera(layout, screen);
  expect(camera.zoom).toBe(READABLE_ZOOM);
  expect([isInView(camera, layout.at.t0), isInView(camera, layout.at.t29)]).toEqual([true, false]);
  expect(bringIntoView(camera, layout.at.t1, screen)).toEqual(camera);
  expect(isInView(bringIntoView(camera, layout.at.t29, screen), layout.at.t29)).toBe(true);
});

// Folded groups and linked DAGs make cycles, and a mapped group has edges of its own.
test("any nesting, with any lines, is laid out with room for each title", async () => {
  const homes = fc.array(fc.nat(30), { minLength: 2, maxLength: 12 });
  const links = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.boolean()), { maxLength: 16 });
  const property = fc.asyncProperty(
    homes,
    links,
    fc.constantFrom("RIGHT", "DOWN"),
    async (parents, pairs, direction) => {
      const name = (n) => `${n}`.padEnd(30 - 2 * n, "x");
      const boxes = parents.map((parent, n) => box(name(n), parent % 8 < n ? name(parent % 8) : undefined));
      const holds = (outer, inner) =>
        boxes.some(({ id, parent }) => id === inner && parent && (parent === outer || holds(outer, parent)));
      const lines = pairs
        .map(([from, to, isLabelled], n) => ({
          ...line(name(from % boxes.length), name(to % boxes.length), isLabelled ? "yes" : undefined),
          id: `line ${n}`,
        }))
        .filter(
          ({ from, to }) =>
            !holds(from, to) && !holds(to, from) && !(from === to && boxes.some(({ parent }) => parent === from)),
        );
      const { at, lines: placed } = await layOut({ boxes, lines }, direction);
      for (const { id, width } of boxes) expect(at[id].width).toBeGreaterThanOrEqual(width - 1);
      for (const { from, to, points } of placed) {
        expect([touches(points[0], at[from]), touches(points.at(-1), at[to])]).toEqual([true, true]);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
