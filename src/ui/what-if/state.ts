import { create } from 'zustand';

/** Shared by the export and what-if, so that what is sent is what was shown. */
export const useResolving = create(() => ({ dialogOpen: false, inlinePredicted: false }));

export const openResolvedTemplate = () => useResolving.setState({ dialogOpen: true });
