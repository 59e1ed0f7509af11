import { Component, type ReactNode } from "react";
import { Button } from "../kit/button.tsx";
import { Empty, ErrorNote } from "../kit/notes.tsx";
import { toError } from "../live/use-stream.ts";

/** React takes the whole page away when a view throws, unless a class above it catches. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(thrown: unknown): { error: Error } {
    return { error: toError(thrown) };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <Empty title="This view could not be drawn">
        <div className="stack">
          <ErrorNote error={this.state.error} />
          <p>
            <Button onClick={() => this.setState({ error: undefined })}>Try again</Button>
          </p>
        </div>
      </Empty>
    );
  }
}
