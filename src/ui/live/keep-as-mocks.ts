import type { Need } from '../../engine/index.ts';
import { toast } from '../components/index.ts';
import { editWorkspace, getWorkspace } from '../state/index.ts';

export const canBecomeMock = (need: Need): need is Need & { answerAsRead: string } =>
  need.source === 'live' && need.answerAsRead !== undefined && need.request.kind !== 'action' && !need.holdsSecret;

/** Each mock holds only the properties that the template reads. */
export function keepAsMocks(needs: readonly Need[]): void {
  const added = needs.filter(canBecomeMock).map(({ key, answerAsRead }) => ({ key, body: answerAsRead }));
  const keys = new Set(added.map(({ key }) => key.toLowerCase()));
  const others = () => getWorkspace().mocks.filter(({ key }) => !keys.has(key.toLowerCase()));
  editWorkspace({ mocks: [...others(), ...added] });
  const kept = added.length === 1 ? '1 answer is now a mock' : `${added.length} answers are now mocks`;
  toast(`${kept}. Anyone you share this workspace with can read the values.`, 'success', {
    label: 'Undo',
    onAction: () => editWorkspace({ mocks: others() }),
  });
}
