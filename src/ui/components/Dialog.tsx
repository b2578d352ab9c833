import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import { Button } from './Button.tsx';

export interface DialogProps {
  title: string;
  /** Default: true, for a dialog that is rendered only while it is open. */
  isOpen?: boolean;
  onClose: () => void;
  /** Buttons for the foot of the dialog, the main one last. */
  actions?: ReactNode;
  wide?: boolean;
  children: ReactNode;
}

export function Dialog({ title, isOpen = true, onClose, actions, wide, children }: DialogProps) {
  return (
    <ModalOverlay className="dialog-backdrop" isDismissable isOpen={isOpen} onOpenChange={onClose}>
      <Modal className={`dialog-frame ${wide ? 'dialog-wide' : ''}`}>
        <AriaDialog className="dialog">
          <div className="dialog-head">
            <Heading slot="title">{title}</Heading>
            <Button variant="quiet" className="button-icon" icon={X} aria-label="Close" onPress={onClose} />
          </div>
          <div className="dialog-body">{children}</div>
          {actions && <div className="dialog-actions">{actions}</div>}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
