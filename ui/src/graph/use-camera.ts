import { useReactFlow } from "@xyflow/react";
import { useLayoutEffect, useRef } from "react";
import type { Size } from "../kit/use-size.ts";
import { type Camera, fitCamera, keepInPlace, READABLE_ZOOM, bringIntoView } from "./camera.ts";
import type { Direction, Layout } from "./layout.ts";

/** A box to bring into view. A new object asks again. */
export interface Target {
  id: string;
  takesFocus?: boolean;
}

export const LEAST_ZOOM = 0.15;

interface Scene {
  /** Absent while the next one is being made. */
  layout?: Layout;
  direction: Direction;
  screen?: Size;
  target?: Target;
}

/** Fits the graph until the reader moves it, and keeps the target in view. */
export function useCamera({ layout, direction, screen, target }: Scene): {
  moved(this: void): void;
  fit(this: void): void;
} {
  const flow = useReactFlow();
  const last = useRef<Partial<Scene>>({});
  const isMoved = useRef(false);

  useLayoutEffect(() => {
    if (!layout || !screen) return;
    const before = last.current;
    last.current = { layout, direction, screen, target };
    if (before.direction !== direction) isMoved.current = false;
    const [box, boxBefore] = [layout, before.layout].map((each) => each?.boxes.find(({ id }) => id === target?.id));
    const whole = fitCamera(layout, screen);
    let camera: Camera = flow.getViewport();
    if (before.layout !== layout || before.screen !== screen) {
      const keepsPlace = isMoved.current || (before.direction === direction && whole.zoom === READABLE_ZOOM && box);
      if (!keepsPlace) camera = whole;
      else if (box && boxBefore) camera = keepInPlace(camera, boxBefore, box);
    }
    const isFound = before.target !== target && target?.takesFocus && !boxBefore;
    if (isFound) camera = { ...camera, zoom: Math.max(camera.zoom, READABLE_ZOOM) };
    void flow.setViewport(box ? bringIntoView(camera, box, screen) : camera);
  }, [layout, screen, target]);

  return {
    moved() {
      isMoved.current = true;
    },
    fit() {
      isMoved.current = true;
      if (layout && screen) void flow.setViewport(fitCamera(layout, screen, LEAST_ZOOM));
    },
  };
}
