import { create } from 'zustand';
import { showTab } from '../state/index.ts';

export const FORM_TAB = 'form';

/** The parameter whose field is to take the keyboard once the form shows it. */
export const useWantedParameter = create<{ name?: string }>(() => ({}));

/** Opens the parameters form with the keyboard in a parameter's field. */
export function openParameter(name: string): void {
  useWantedParameter.setState({ name });
  showTab('input', FORM_TAB);
}
