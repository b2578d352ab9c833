import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import type { ChangeType, PropertyChange } from '../../azure/index.ts';
import { Button } from '../components/index.ts';
import './changes.css';

const SIGNS = { Create: '+', Delete: '−', Modify: '~', NoEffect: '×' };
const PAGE_SIZE = 50;

export interface ChangeItemProps {
  type: ChangeType;
  label: string;
  name: string;
  id?: string;
  note?: string;
  properties: readonly PropertyChange[];
  unfolded: boolean;
  /** Goes to the source of a property or, without a path, of the whole. */
  onReveal?: (path?: string) => void;
}

function SourceLink({ text, onPress }: { text: string; onPress?: () => void }) {
  if (!onPress) return text;
  return (
    <Button variant="link" onPress={() => onPress()}>
      {text}
    </Button>
  );
}

function PropertyRow({ row, onReveal }: { row: PropertyChange } & Pick<ChangeItemProps, 'onReveal'>) {
  const { path, type, before, after } = row;
  return (
    <li className={`change-${type}`}>
      <span className="change-sign" role="img" aria-label={type}>
        {SIGNS[type]}
      </span>
      <span>
        <SourceLink text={path} onPress={onReveal && (() => onReveal(path))} />:{' '}
        {before !== undefined && <del>{before}</del>}
        {before !== undefined && after !== undefined && ' → '}
        {after !== undefined && <ins>{after}</ins>}
        {type === 'NoEffect' && <span className="muted"> (has no effect)</span>}
      </span>
    </li>
  );
}

/** One resource and how its properties differ, as an item of a `ul.changes`. */
export function ChangeItem({ type, label, name, id, note, properties, unfolded, onReveal }: ChangeItemProps) {
  const [open, setOpen] = useState(unfolded);
  const [listed, setListed] = useState(PAGE_SIZE);
  return (
    <li>
      <div className={`change-head change-${type}`} title={id}>
        <Button
          small
          variant="quiet"
          className="button-icon"
          icon={ChevronRight}
          aria-label={`Details of ${name}`}
          aria-expanded={open}
          onPress={() => setOpen(!open)}
        />
        <span className="kind-tag">{label}</span>
        <SourceLink text={name} onPress={onReveal} />
      </div>
      {open && (
        <ul className="change-properties mono">
          {id && <li className="muted">{id}</li>}
          {note && <li>{note}</li>}
          {properties.slice(0, listed).map((row, index) => (
            <PropertyRow key={index} row={row} onReveal={onReveal} />
          ))}
          {properties.length > listed && (
            <li>
              <Button small onPress={() => setListed(listed + 4 * PAGE_SIZE)}>
                Show more ({properties.length - listed} left)
              </Button>
            </li>
          )}
        </ul>
      )}
    </li>
  );
}
