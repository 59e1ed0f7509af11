import type { KeyboardEvent, ReactNode } from "react";

interface TabsProps<Id extends string> {
  tabs: readonly { id: Id; label: ReactNode }[];
  selected: Id;
  onSelect(this: void, id: Id): void;
}

export function Tabs<Id extends string>({ tabs, selected, onSelect }: TabsProps<Id>): ReactNode {
  function step({ key, currentTarget }: KeyboardEvent<HTMLElement>): void {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!by) return;
    const index = (tabs.findIndex(({ id }) => id === selected) + by + tabs.length) % tabs.length;
    const button = currentTarget.querySelectorAll("button")[index];
    button?.focus();
    button?.click();
  }
  return (
    <div className="tabs" role="tablist" onKeyDown={step}>
      {tabs.map(({ id, label }) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === selected}
          tabIndex={id === selected ? 0 : -1}
          onClick={() => onSelect(id)}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
