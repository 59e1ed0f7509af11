import { type Edge, type EdgeProps, Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import { createContext, type ReactNode, useContext, useEffect, useRef } from "react";
import { type Layout, MOST_LABEL_CHARS, type PlacedBox, type PlacedLine, type Point } from "./layout.ts";
import type { EdgeState } from "./status.ts";
import type { Target } from "./use-camera.ts";

/** Live state comes this way, so that React Flow's nodes never change and only those in view are drawn again. */
export interface GraphDisplay {
  drawBox(this: void, box: PlacedBox): ReactNode;
  edgeStateOf?(this: void, lineId: string): EdgeState;
  selected?: string;
  target?: Target;
}

export const GraphDisplayContext = createContext<GraphDisplay>({ drawBox: () => null });

type BoxNode = Node<{ box: PlacedBox }>;
type LineEdge = Edge<{ line: PlacedLine }>;

export function flowOf({ boxes, lines }: Layout): { nodes: BoxNode[]; edges: LineEdge[] } {
  const nodes = boxes.map((box): BoxNode => {
    const { id, x, y, width, height, holdsOthers } = box;
    // With its size and handles given, React Flow need not draw a node once to measure it.
    const handles = (["source", "target"] as const).map((type) => ({ type, position: Position.Top, x: 0, y: 0 }));
    const zIndex = holdsOthers ? 0 : 1;
    return { id, type: "box", position: { x, y }, width, height, handles, zIndex, data: { box } };
  });
  const edges = lines.map((line) => ({
    id: line.id,
    type: "line",
    source: line.from,
    target: line.to,
    data: { line },
  }));
  return { nodes, edges };
}

/** A box that scrolls back into view must not take the focus a second time. */
const focused = new WeakSet<Target>();

function Box({ data: { box } }: NodeProps<BoxNode>): ReactNode {
  const { drawBox, target } = useContext(GraphDisplayContext);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (target?.id !== box.id || !target.takesFocus || focused.has(target)) return;
    focused.add(target);
    element.current?.querySelector<HTMLElement>("button, [tabindex]")?.focus({ preventScroll: true });
  }, [target, box.id]);
  return (
    <div ref={element} className="graph-box" data-box={box.id}>
      {drawBox(box)}
      <Handle type="target" position={Position.Top} isConnectable={false} />
      <Handle type="source" position={Position.Top} isConnectable={false} />
    </div>
  );
}

function Line({ data }: EdgeProps<LineEdge>): ReactNode {
  const { edgeStateOf, selected } = useContext(GraphDisplayContext);
  if (!data) return null;
  const { id, from, to, points, label } = data.line;
  const edgeState = edgeStateOf?.(id);
  return (
    <g className="graph-line" data-edge-state={edgeState} data-lit={selected === from || selected === to || undefined}>
      <title>{edgeState === "notTaken" ? `${id}, not taken` : id}</title>
      <path d={roundedPath(points)} />
      <polygon points="0,0 -6,-3.5 -6,3.5" transform={arrowAt(points)} />
      {label && (
        <g>
          <title>{label.text}</title>
          <rect x={label.x} y={label.y} width={label.width} height={label.height} rx={9} />
          <text x={label.x + label.width / 2} y={label.y + label.height / 2}>
            {label.text.length > MOST_LABEL_CHARS ? `${label.text.slice(0, MOST_LABEL_CHARS - 1)}…` : label.text}
          </text>
        </g>
      )}
    </g>
  );
}

function roundedPath(points: Point[]): string {
  const steps = points.map((point, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return `${before ? "L" : "M"}${point.x} ${point.y}`;
    const toward = ({ x, y }: Point): string => {
      const share = Math.min(0.5, 8 / Math.hypot(x - point.x, y - point.y));
      return `${point.x + (x - point.x) * share} ${point.y + (y - point.y) * share}`;
    };
    return `L${toward(before)}Q${point.x} ${point.y} ${toward(after)}`;
  });
  return steps.join("");
}

function arrowAt(points: Point[]): string | undefined {
  const [before, end] = points.slice(-2);
  if (!before || !end) return undefined;
  return `translate(${end.x} ${end.y}) rotate(${(Math.atan2(end.y - before.y, end.x - before.x) * 180) / Math.PI})`;
}

export const NODE_TYPES = { box: Box };
export const EDGE_TYPES = { line: Line };
