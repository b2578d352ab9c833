import { useMemo } from 'react';
import { CHANGE_TYPES, type ChangeType, type ResourceChange, type WhatIfResult } from '../../azure/index.ts';
import type { ResolvedTemplate, Selection } from '../../engine/index.ts';
import { ChangeItem } from '../changes/ChangeItem.tsx';
import { Notice } from '../components/index.ts';
import { getWorkspace, reveal, sourceFiles } from '../state/index.ts';
import { sourceOfProperty } from './source-of.ts';

const LABELS: Record<ChangeType, string> = {
  Delete: 'Delete',
  Create: 'Create',
  Modify: 'Modify',
  Deploy: 'Redeploy',
  Unsupported: 'Not analysed',
  NoChange: 'No change',
  Ignore: 'Ignored',
};
/** Resources further down start folded, so that a long result shows at once. */
const UNFOLDED = 20;

function revealProperty(source: Selection, path: string): void {
  const text = sourceFiles(getWorkspace()).find((file) => file.path === source.file)?.text ?? '';
  reveal(sourceOfProperty(text, source, path));
}

/** What the name leaves out of an id, but for the subscription that what-if was sent to. */
function placeOf(id: string): string | undefined {
  const place = /^(.*)\/providers\//i.exec(id)?.[1];
  const own = `/subscriptions/${getWorkspace().context.subscriptionId}/`.toLowerCase();
  return place?.toLowerCase().startsWith(own) ? place.slice(own.length) : place;
}

function Resource({ change, source, unfolded }: { change: ResourceChange; source?: Selection; unfolded: boolean }) {
  const { resourceId, type, potential, unsupportedReason, properties } = change;
  return (
    <ChangeItem
      type={type}
      label={LABELS[type] + (potential ? ', possibly' : '')}
      name={resourceId.replace(/^.*\/providers\//i, '')}
      id={placeOf(resourceId)}
      note={unsupportedReason}
      properties={properties}
      unfolded={unfolded}
      onReveal={source && ((path) => (path ? revealProperty(source, path) : reveal(source)))}
    />
  );
}

export function Changes({ result, sources }: { result: WhatIfResult; sources?: ResolvedTemplate['sources'] }) {
  const { changes, diagnostics } = result;
  const byId = useMemo(() => new Map(sources?.map(({ id, selection }) => [id.toLowerCase(), selection])), [sources]);
  const counts = CHANGE_TYPES.flatMap((type) => {
    const { length } = changes.filter((change) => change.type === type);
    return length ? `${LABELS[type]}: ${length}` : [];
  });
  return (
    <>
      {diagnostics.map(({ level, code, message, target }, index) => (
        <Notice key={index} tone={level === 'Error' ? 'error' : level === 'Info' ? 'info' : 'warning'}>
          {code === 'NestedDeploymentShortCircuited' && 'Azure skipped a module, so its resources are missing below. '}
          {code}: {message} {target}
        </Notice>
      ))}
      <b role="status">{counts.join(' · ') || 'Azure lists no resources.'}</b>
      <ul className="changes" aria-label="Changes">
        {changes.map((change, index) => (
          <Resource
            key={index}
            change={change}
            source={byId.get(change.resourceId.toLowerCase())}
            unfolded={index < UNFOLDED && (change.properties.length > 0 || change.type === 'Unsupported')}
          />
        ))}
      </ul>
    </>
  );
}
