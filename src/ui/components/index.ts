import './buttons.css';
import './menus.css';
import './dialogs.css';
import './tabs.css';
import './fields.css';
import './messages.css';
import './values.css';
import './trees.css';

export * from './Button.tsx';
export * from './copy.ts';
export * from './Dialog.tsx';
export * from './fields.tsx';
export * from './Menu.tsx';
export * from './messages.tsx';
export * from './Tabs.tsx';
export * from './toast.tsx';
export * from './ValueChip.tsx';
