import "@xyflow/react/base.css";
import "./graph.css";
import { Background, ReactFlow, ReactFlowProvider, useReactFlow } from "@xyflow/react";
import { ArrowDown, ArrowRight, Maximize, Minus, Plus } from "lucide-react";
import { type FocusEvent, type KeyboardEvent, type ReactNode, useMemo, useRef, useState } from "react";
import { Button } from "../kit/button.tsx";
import { Pending } from "../kit/notes.tsx";
import { useSize } from "../kit/use-size.ts";
import { neighbourOf } from "./camera.ts";
import { Finder, type FinderProps } from "./finder.tsx";
import { EDGE_TYPES, flowOf, NODE_TYPES, type GraphDisplay, GraphDisplayContext } from "./flow-parts.tsx";
import type { Direction, Drawing, PlacedBox } from "./layout.ts";
import { LEAST_ZOOM, type Target, useCamera } from "./use-camera.ts";
import { useLayout } from "./use-layout.ts";

interface CanvasProps extends GraphDisplay {
  label: string;
  drawing: Drawing;
  finder: FinderProps;
  tools?: ReactNode;
  onTarget(this: void, target: Target): void;
}

/** Up to this many boxes, those out of view are drawn too, so that Tab and a screen reader reach them. */
const MOST_ALWAYS_DRAWN = 60;
const NARROW_WINDOW = 760;

/** Lays a drawing out, and lets it be panned, zoomed, searched and walked with the arrow keys. */
export function Canvas(props: CanvasProps): ReactNode {
  return (
    <ReactFlowProvider>
      <CanvasInFlow {...props} />
    </ReactFlowProvider>
  );
}

function CanvasInFlow({ label, drawing, finder, tools, onTarget, ...display }: CanvasProps): ReactNode {
  const flow = useReactFlow();
  const stage = useRef<HTMLDivElement>(null);
  const screen = useSize(stage);
  const [chosenDirection, setDirection] = useState<Direction>();
  // By the window and not the stage, so that opening a panel does not turn the graph.
  const direction = chosenDirection ?? (window.innerWidth < NARROW_WINDOW ? "DOWN" : "RIGHT");
  const { data: layout, error, stale } = useLayout(drawing, direction);
  const parts = useMemo(() => layout && flowOf(layout), [layout]);
  const [isReady, setReady] = useState(false);
  const isSettled = isReady && !stale;
  const camera = useCamera({ layout: isSettled ? layout : undefined, direction, screen, target: display.target });

  function boxAt(target: Element): PlacedBox | undefined {
    const id = target.closest("[data-box]")?.getAttribute("data-box");
    return layout?.boxes.find((box) => box.id === id);
  }
  function walk(event: KeyboardEvent): void {
    const from = event.target instanceof Element && boxAt(event.target);
    const next = from && layout && neighbourOf(layout.boxes, from, event.key);
    if (!next) return;
    event.preventDefault();
    onTarget({ id: next.id, takesFocus: true });
  }
  function followFocus({ target }: FocusEvent): void {
    const box = target.matches(":focus-visible") && boxAt(target);
    if (box && box.id !== display.target?.id) onTarget({ id: box.id });
  }
  function zoom(by: number): void {
    camera.moved();
    void flow.zoomTo(flow.getZoom() * by);
  }

  return (
    <section className="graph" aria-label={label} aria-busy={stale}>
      <div className="graph-tools">
        <Finder {...finder} />
        {tools}
        <Button
          look="quiet"
          icon={direction === "DOWN" ? ArrowRight : ArrowDown}
          title={direction === "DOWN" ? "Lay out left to right" : "Lay out top to bottom"}
          onClick={() => setDirection(direction === "DOWN" ? "RIGHT" : "DOWN")}
        />
        <Button look="quiet" icon={Minus} title="Zoom out" onClick={() => zoom(0.8)} />
        <Button look="quiet" icon={Plus} title="Zoom in" onClick={() => zoom(1.25)} />
        <Button look="quiet" icon={Maximize} title="Fit to the window" onClick={camera.fit} />
      </div>
      <div ref={stage} className="graph-stage" data-ready={isReady} onKeyDown={walk} onFocus={followFocus}>
        {parts ? (
          <GraphDisplayContext value={{ ...display, target: isSettled ? display.target : undefined }}>
            <ReactFlow
              {...parts}
              nodeTypes={NODE_TYPES}
              edgeTypes={EDGE_TYPES}
              onlyRenderVisibleElements={parts.nodes.length > MOST_ALWAYS_DRAWN}
              minZoom={LEAST_ZOOM}
              maxZoom={1.5}
              panOnScroll
              zoomOnDoubleClick={false}
              nodesDraggable={false}
              nodesConnectable={false}
              nodesFocusable={false}
              edgesFocusable={false}
              elementsSelectable={false}
              disableKeyboardA11y
              deleteKeyCode={null}
              panActivationKeyCode={null}
              onInit={() => setReady(true)}
              onMove={(event) => event && camera.moved()}
            >
              <Background gap={20} />
            </ReactFlow>
          </GraphDisplayContext>
        ) : (
          <Pending of={{ error }} />
        )}
      </div>
    </section>
  );
}
