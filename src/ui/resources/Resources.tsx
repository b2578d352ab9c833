import { Copy } from 'lucide-react';
import { useDeferredValue, useMemo, useState } from 'react';
import { counted } from '../../workspace/texts.ts';
import { copyText, EmptyState, IconButton, Switch, TextField } from '../components/index.ts';
import { NoItems, StaleNotice } from '../items/parts.tsx';
import { preference, useEvaluationQuery } from '../state/index.ts';
import './resources.css';
import { ResourceTree } from './ResourceTree.tsx';
import { isDeployed, search, treeOf } from './rows.ts';

const listSkipped = preference('resourcesListSkipped', true);

export default function Resources() {
  const items = useEvaluationQuery('items');
  const [typed, setTyped] = useState('');
  const text = useDeferredValue(typed);
  const withSkipped = listSkipped.useValue();
  const found = useMemo(
    () => search(items ?? [], text).filter(({ state }) => withSkipped || state !== 'skipped'),
    [items, text, withSkipped],
  );
  const scopes = useMemo(() => treeOf(items ?? [], found), [items, found]);

  if (!items) return null;
  if (items.length === 0)
    return <NoItems title="Resources appear here">Each is listed by scope and module, with its final id.</NoItems>;

  const ids = found.filter((item) => isDeployed(item) && item.id).map(({ id }) => id);
  const allIds = counted(ids.length, 'id');
  return (
    <>
      <StaleNotice />
      <div className="view-bar">
        <TextField
          type="search"
          aria-label="Search the resources"
          placeholder="Search names, types and ids"
          value={typed}
          onChange={setTyped}
        />
        <Switch isSelected={withSkipped} onChange={listSkipped.set}>
          Skipped
        </Switch>
        <IconButton
          small
          icon={Copy}
          label={`Copy ${allIds}`}
          isDisabled={ids.length === 0}
          onPress={() => copyText(ids.join('\n'), allIds)}
        />
      </div>
      {/* A new search starts unfolded and at the top. */}
      {scopes.length ? <ResourceTree key={text} scopes={scopes} /> : <EmptyState title="No resource matches" />}
    </>
  );
}
