import { isPlainRead, plannedRequests, type AzureNeed, type Cloud } from '../../azure/index.ts';
import { useSession } from '../account/state.ts';
import { Button, Dialog, Notice } from '../components/index.ts';
import { reader } from './reader.ts';
import { useLive } from './state.ts';

function linesOf(cloud: Cloud, { request, holdsSecret, label }: AzureNeed): string[] {
  if (holdsSecret) return [`${request.kind === 'action' ? 'POST' : 'GET'} ${label}`];
  if (request.kind === 'deployer') return ['deployer(): your user name and object id, taken from the sign-in'];
  const lines = plannedRequests(cloud, request);
  if (!lines.length) return [`${label}: not a valid request, so it will be refused`];
  return request.kind === 'action' && request.body ? [...lines, request.body] : lines;
}

/** Shows requests before they are sent: the reads that a link asks for, or one call that involves a secret. */
export function ConsentDialog() {
  const session = useSession();
  const needs = useLive((state) => state.review);
  if (!session || !needs) return null;
  const call = needs.find((need): boolean => !isPlainRead(need));
  const close = () => useLive.setState({ review: undefined });
  const agree = () => {
    close();
    if (call) void reader()?.call(call);
    else reader()?.agreeTo(needs);
  };
  const actions = (
    <>
      <Button onPress={close}>Not now</Button>
      <Button variant="primary" onPress={agree}>
        {call ? 'Send this request' : 'Send these reads'}
      </Button>
    </>
  );
  return (
    <Dialog wide title={call ? 'Send this request to Azure?' : 'Read from Azure?'} onClose={close} actions={actions}>
      <p>
        To be sent to {session.cloud.label} as <b>{session.username}</b>.{' '}
        {!call && 'Reads change nothing. If their answers lead to more requests, you are asked again.'}
        {call?.request.kind === 'action' && 'The answer is a secret: it is masked, and never stored or shared.'}
      </p>
      {call?.holdsSecret && (
        <Notice tone="warning">
          The request itself holds a secret, hidden below. Whoever owns the subscription can see it in their logs.
        </Notice>
      )}
      <ul className="live-requests" aria-label="Requests">
        {needs.map((need) => (
          <li key={need.key}>
            {linesOf(session.cloud, need).map((line) => (
              <code key={line}>{line}</code>
            ))}
            {need.holdsLiveValue && (
              <span className="live-caution">Holds a value read from Azure. Check that the subscription is yours.</span>
            )}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
