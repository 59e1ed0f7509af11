import type { Size } from "../kit/use-size.ts";
import type { Layout, PlacedBox, Point, Rect } from "./layout.ts";

export interface Camera extends Point {
  zoom: number;
}

/** Below this, names can't be read. */
export const READABLE_ZOOM = 0.8;
const MARGIN = 24;

/** All of it if that can be read, and otherwise its beginning. */
export function fitCamera(layout: Layout, screen: Size, leastZoom = READABLE_ZOOM): Camera {
  const whole = Math.min((screen.width - 2 * MARGIN) / layout.width, (screen.height - 2 * MARGIN) / layout.height);
  const zoom = Math.max(leastZoom, Math.min(1, whole));
  const first = layout.boxes.find(({ holdsOthers }) => !holdsOthers);
  const offset = (at: "x" | "y", extent: keyof Size): number => {
    const spare = screen[extent] - layout[extent] * zoom;
    if (spare >= 2 * MARGIN || !first) return spare / 2;
    const centred = screen[extent] / 2 - middleOf(first)[at] * zoom;
    return Math.min(MARGIN, Math.max(spare - MARGIN, centred));
  };
  return { x: offset("x", "width"), y: offset("y", "height"), zoom };
}

/** Moves only if the box is not in view. */
export function bringIntoView(camera: Camera, box: PlacedBox, screen: Size): Camera {
  const rect = focusRectOf(box);
  const offset = (at: "x" | "y", extent: keyof Size): number => {
    const start = camera[at] + rect[at] * camera.zoom;
    const inView = start >= 0 && start + rect[extent] * camera.zoom <= screen[extent];
    return inView ? camera[at] : screen[extent] / 2 - middleOf(rect)[at] * camera.zoom;
  };
  return { x: offset("x", "width"), y: offset("y", "height"), zoom: camera.zoom };
}

/** Keeps a box where it was on the screen, though a new layout has moved it. */
export function keepInPlace({ x, y, zoom }: Camera, before: Point, after: Point): Camera {
  return { x: x + (before.x - after.x) * zoom, y: y + (before.y - after.y) * zoom, zoom };
}

const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The nearest box that way, with those straight ahead preferred. */
export function neighbourOf(boxes: PlacedBox[], from: PlacedBox, key: string): PlacedBox | undefined {
  const arrow = ARROWS[key];
  if (!arrow) return undefined;
  const origin = middleOf(focusRectOf(from));
  let nearest: { box?: PlacedBox; distance: number } = { distance: Infinity };
  for (const box of boxes) {
    const { x, y } = middleOf(focusRectOf(box));
    const ahead = (x - origin.x) * arrow.x + (y - origin.y) * arrow.y;
    const aside = Math.abs((x - origin.x) * arrow.y + (y - origin.y) * arrow.x);
    const distance = ahead + 2 * aside;
    const isPast = ahead >= (arrow.x ? focusRectOf(from).width : focusRectOf(from).height) / 2;
    if (isPast && distance < nearest.distance) nearest = { box, distance };
  }
  return nearest.box;
}

/** An open group may be larger than the screen, so its title stands for it. */
function focusRectOf(box: PlacedBox): Rect {
  return box.holdsOthers ? { x: box.x, y: box.y, width: Math.min(box.width, 160), height: 32 } : box;
}

function middleOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}
