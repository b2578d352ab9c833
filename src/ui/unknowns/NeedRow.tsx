import { useState } from 'react';
import type { Need, NeedRequest } from '../../engine/index.ts';
import type { Mock } from '../../workspace/workspace.ts';
import { Button, plural } from '../components/index.ts';
import { NeedActions } from '../shell/slots.tsx';
import { reveal, showTab } from '../state/index.ts';
import { ContextAnswer } from './ContextAnswer.tsx';
import { openMock, removeMocks, targetOfNeed, type MockTarget } from './editing.ts';

const KINDS: Record<NeedRequest['kind'], string> = {
  parameter: 'Parameter',
  context: 'Context',
  linkedTemplate: 'Linked template',
  resource: 'Resource',
  action: 'Secret',
  subscription: 'Subscription',
  resourceGroup: 'Resource group',
  managementGroup: 'Management group',
  tenant: 'Tenant',
  deployer: 'Deployer',
  provider: 'Provider',
  locations: 'Locations',
  roleDefinition: 'Role',
};

function StatusTag({ need: { status, source } }: { need: Need }) {
  if (status === 'failed') return <span className="kind-tag kind-error">failed</span>;
  const kind = status === 'open' ? 'unknown' : source === 'mock' ? 'mocked' : 'live';
  return <span className={`kind-tag kind-${kind}`}>{kind}</span>;
}

function Askers({ askers }: Pick<Need, 'askers'>) {
  const [all, setAll] = useState(false);
  const shown = all ? askers : askers.slice(0, 2);
  return (
    <div className="need-askers">
      Needed by
      {shown.map(({ label, selection }, index) => (
        <Button key={index} variant="link" onPress={() => reveal(selection)}>
          {label}
        </Button>
      ))}
      {askers.length > 2 && (
        <Button variant="link" className="muted" onPress={() => setAll(!all)}>
          {all ? 'fewer' : 'more…'}
        </Button>
      )}
    </div>
  );
}

function Request({ need: { record, holdsSecret } }: { need: Need }) {
  if (!record) return null;
  return (
    <div className="mono muted">
      {record.method} {holdsSecret ? '(the address holds a secret)' : record.url} · {record.status ?? 'no reply'} ·{' '}
      {Math.round(record.milliseconds)} ms
    </div>
  );
}

export function MockButtons({ target }: { target: MockTarget }) {
  const { saved } = target;
  return (
    <>
      <Button small onPress={() => openMock(target)}>
        {saved ? 'Edit mock…' : 'Mock…'}
      </Button>
      {saved && (
        <Button small onPress={() => removeMocks([saved])}>
          Remove mock
        </Button>
      )}
    </>
  );
}

export function NeedRow({ need, mock }: { need: Need; mock?: Mock }) {
  const { request, label, waiting, failure, askers } = need;
  return (
    <li className="need">
      <StatusTag need={need} />
      <div className="need-subject">
        <span className="muted">{KINDS[request.kind]}</span> <code>{label}</code>
        {failure && <div className="need-failure">{failure}</div>}
        <Request need={need} />
        {askers.length > 0 && <Askers askers={askers} />}
      </div>
      <span className="need-waiting">{waiting > 0 && `${plural(waiting, 'value')} waiting`}</span>
      <div className="need-actions">
        <NeedActions need={need} />
        {request.kind === 'context' && <ContextAnswer field={request.field} label={label} />}
        {request.kind === 'parameter' && (
          <Button small onPress={() => showTab('input', 'parameters')}>
            Give a value…
          </Button>
        )}
        {need.skeleton !== undefined && <MockButtons target={targetOfNeed(need, mock)} />}
      </div>
    </li>
  );
}
