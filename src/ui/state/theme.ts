import { useSyncExternalStore } from 'react';
import { preference } from './preferences.ts';

export type Theme = 'light' | 'dark';

const chosen = preference<Theme | 'system'>('theme', 'system');
const systemIsDark = () => matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): Theme => (systemIsDark().matches ? 'dark' : 'light');

export function getTheme(): Theme {
  const theme = chosen.get();
  return theme === 'system' ? systemTheme() : theme;
}

export function onThemeChange(listener: () => void): () => void {
  const system = systemIsDark();
  system.addEventListener('change', listener);
  const unsubscribe = chosen.subscribe(listener);
  return () => {
    system.removeEventListener('change', listener);
    unsubscribe();
  };
}

export const useTheme = (): Theme => useSyncExternalStore(onThemeChange, getTheme);

/** Going back to the system's theme also goes back to following it. */
export function toggleTheme(): void {
  const next = getTheme() === 'dark' ? 'light' : 'dark';
  chosen.set(next === systemTheme() ? 'system' : next);
}
