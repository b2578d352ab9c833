import { create } from 'zustand';
import type { Need } from '../../engine/index.ts';
import { showTab } from '../state/index.ts';

export const FORM_TAB = 'form';

/** The parameter whose field is to take the keyboard once the form shows it. */
export const useWantedParameter = create<{ name?: string }>(() => ({}));

/** Opens the parameters form with the keyboard in a parameter's field. */
export function openParameter(name: string): void {
  useWantedParameter.setState({ name });
  showTab('input', FORM_TAB);
}

/** The names, in lower case, of the parameters that the evaluation lacks a value for. */
export const missingIn = (needs: readonly Need[]): Set<string> =>
  new Set(needs.flatMap(({ request }) => (request.kind === 'parameter' ? request.name.toLowerCase() : [])));
