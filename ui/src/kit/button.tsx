import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

interface ButtonProps extends ComponentProps<"button"> {
  look?: "primary" | "danger" | "quiet";
  /** With no children, give a `title`: it is the button's name. */
  icon?: LucideIcon;
}

export function Button({ look, icon: Icon, children, ...rest }: ButtonProps): ReactNode {
  const className = ["button", look, !children && "icon-only"].filter(Boolean).join(" ");
  return (
    <button type="button" className={className} aria-label={children ? undefined : rest.title} {...rest}>
      {Icon && <Icon size={14} aria-hidden />}
      {children}
    </button>
  );
}
