import './live.css';
import { startReading } from './reader.ts';

// This module is loaded at the first sign-in, and reading starts with it.
startReading();

export { ConsentDialog } from './ConsentDialog.tsx';
export { LiveBanners } from './LiveBanners.tsx';
export { LiveNeedActions } from './LiveNeedActions.tsx';
export { LiveStatus } from './LiveStatus.tsx';
