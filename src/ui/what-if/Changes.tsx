import { ChevronRight } from 'lucide-react';
import { useMemo, useState } from 'react';
import {
  CHANGE_TYPES,
  type ChangeType,
  type PropertyChange,
  type ResourceChange,
  type WhatIfResult,
} from '../../azure/index.ts';
import type { ResolvedTemplate, Selection } from '../../engine/index.ts';
import { Button, Notice } from '../components/index.ts';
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
const SIGNS = { Create: '+', Delete: '−', Modify: '~', NoEffect: '×' };
/** Resources further down start folded, so that a long result shows at once. */
const UNFOLDED = 20;

function revealProperty(source: Selection, path: string): void {
  const text = sourceFiles(getWorkspace()).find((file) => file.path === source.file)?.text ?? '';
  reveal(sourceOfProperty(text, source, path));
}

function PropertyRow({ row: { path, type, before, after }, source }: { row: PropertyChange; source?: Selection }) {
  return (
    <li className={`change-${type}`}>
      <span className="change-sign" role="img" aria-label={type}>
        {SIGNS[type]}
      </span>
      <span>
        {source ? (
          <Button variant="link" onPress={() => revealProperty(source, path)}>
            {path}
          </Button>
        ) : (
          path
        )}
        : {before !== undefined && <del>{before}</del>}
        {before !== undefined && after !== undefined && ' → '}
        {after !== undefined && <ins>{after}</ins>}
        {type === 'NoEffect' && <span className="muted"> (has no effect)</span>}
      </span>
    </li>
  );
}

function Resource({ change, source, unfolded }: { change: ResourceChange; source?: Selection; unfolded: boolean }) {
  const { resourceId, type, potential, unsupportedReason, properties } = change;
  const [open, setOpen] = useState(unfolded);
  const name = resourceId.replace(/^.*\/providers\//i, '');
  return (
    <li>
      <div className={`change-head change-${type}`} title={resourceId}>
        <Button
          small
          variant="quiet"
          className="button-icon"
          icon={ChevronRight}
          aria-label={`Details of ${name}`}
          aria-expanded={open}
          onPress={() => setOpen(!open)}
        />
        <span className="kind-tag">
          {LABELS[type]}
          {potential && ', possibly'}
        </span>
        {source ? (
          <Button variant="link" onPress={() => reveal(source)}>
            {name}
          </Button>
        ) : (
          name
        )}
      </div>
      {open && (
        <ul className="change-properties mono">
          <li className="muted">{resourceId}</li>
          {unsupportedReason && <li>{unsupportedReason}</li>}
          {properties.map((row, index) => (
            <PropertyRow key={index} row={row} source={source} />
          ))}
        </ul>
      )}
    </li>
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
