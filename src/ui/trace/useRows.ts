import { useEffect, useMemo, useState } from 'react';
import type { TraceNode, TraceTarget } from '../../engine/index.ts';
import { query } from '../state/index.ts';
import { PAGE_SIZE, rowsOf, type Row, type TreeView } from './rows.ts';

/** Children that came from the worker, and the trace they belong to. */
type Fetched = Readonly<Record<string, { root: TraceNode; children: TraceNode[] }>>;

/** The rows of a trace. Steps that the user opened stay open as it changes, and their children are fetched anew. */
export function useRows(target: TraceTarget, root: TraceNode, focus: readonly number[]) {
  const [view, setView] = useState<TreeView>({ opened: {}, listed: {} });
  const [fetched, setFetched] = useState<Fetched>({});
  const rows = useMemo(() => rowsOf(root, focus, view, (key) => fetched[key]?.children), [root, focus, view, fetched]);

  useEffect(() => {
    const lacking = rows.filter(({ key, node, open }) => open && !node.children && fetched[key]?.root !== root);
    if (lacking.length === 0) return;
    let wanted = true;
    const fetch = async ({ key, node }: Row) => {
      const children = await query('traceChildren', target, node.path).catch(() => []);
      return [key, { root, children }] as const;
    };
    void Promise.all(lacking.map(fetch)).then((entries) => {
      if (wanted) setFetched({ ...fetched, ...Object.fromEntries(entries) });
    });
    return () => {
      wanted = false;
    };
  }, [rows, fetched, root, target]);

  function toggle({ key, parentKey = '', open, more }: Row) {
    setView(({ opened, listed }) =>
      more
        ? { opened, listed: { ...listed, [parentKey]: (listed[parentKey] ?? PAGE_SIZE) + PAGE_SIZE } }
        : { opened: { ...opened, [key]: !open }, listed },
    );
  }

  return { rows, toggle };
}
