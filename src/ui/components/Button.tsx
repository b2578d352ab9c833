import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, Tooltip, TooltipTrigger, type ButtonProps as AriaProps } from 'react-aria-components';

export interface ButtonProps extends Omit<AriaProps, 'children' | 'className'> {
  /** `quiet` has no border until it is pointed at; `link` sits inside a sentence. */
  variant?: 'normal' | 'primary' | 'quiet' | 'link';
  small?: boolean;
  icon?: LucideIcon;
  className?: string;
  children?: ReactNode;
}

export function Button({ variant = 'normal', small, icon: Icon, className = '', children, ...props }: ButtonProps) {
  return (
    <AriaButton {...props} className={`button button-${variant} ${small ? 'button-small' : ''} ${className}`}>
      {Icon && <Icon aria-hidden size={small ? 13 : 15} />}
      {children}
    </AriaButton>
  );
}

/** The label is the button's name and its tooltip. */
export function IconButton({ label, ...props }: Omit<ButtonProps, 'children'> & { icon: LucideIcon; label: string }) {
  return (
    <TooltipTrigger delay={500}>
      <Button variant="quiet" {...props} className={`button-icon ${props.className ?? ''}`} aria-label={label} />
      <Tooltip className="tooltip" offset={6}>
        {label}
      </Tooltip>
    </TooltipTrigger>
  );
}
