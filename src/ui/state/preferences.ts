import { useSyncExternalStore } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** Settings of this browser, kept in localStorage. Never put anything of the workspace here. */
const usePreferences = create<Record<string, unknown>>()(persist(() => ({}), { name: 'arm-playground.preferences' }));

export interface Preference<Value> {
  get: () => Value;
  set: (value: Value) => void;
  /** A hook. */
  useValue: () => Value;
  subscribe: (listener: (value: Value) => void) => () => void;
}

/** Declares a setting that survives a reload: `const hints = preference('inlayHints', true)`. */
export function preference<Value>(name: string, fallback: Value): Preference<Value> {
  const get = () => (usePreferences.getState()[name] ?? fallback) as Value;
  const subscribe = (listener: (value: Value) => void) =>
    usePreferences.subscribe((now, before) => now[name] !== before[name] && listener(get()));
  return {
    get,
    subscribe,
    useValue: () => useSyncExternalStore(subscribe, get),
    set(value) {
      try {
        usePreferences.setState({ [name]: value });
      } catch {
        // Storage is full. The setting has been applied, and lasts until the page is closed.
      }
    },
  };
}
