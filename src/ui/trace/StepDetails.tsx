import { Copy, Crosshair } from 'lucide-react';
import { memo, useLayoutEffect, useRef, type RefObject } from 'react';
import type { TraceNode, ValueView } from '../../engine/index.ts';
import { copyText, IconButton, KindTag, Prose, VALUE_KINDS } from '../components/index.ts';
import { reveal } from '../state/index.ts';

function Explanation({ value: { provenance, reason, record } }: { value: ValueView }) {
  return (
    <>
      {reason && (
        <p>
          <KindTag kind="unknown" /> <Prose>{reason}</Prose>
        </p>
      )}
      {provenance.map((kind) => (
        <p key={kind}>
          <KindTag kind={kind} /> {VALUE_KINDS[kind]}
        </p>
      ))}
      {record && (
        <p className="muted">
          <code>
            {record.method} {record.url}
          </code>{' '}
          · {record.status ?? 'no reply'} · {Math.round(record.milliseconds)} ms
        </p>
      )}
    </>
  );
}

const textOf = ({ value }: TraceNode) => value?.full ?? value?.preview;

interface ActionsProps {
  step: RefObject<TraceNode>;
  hasSource: boolean;
  hasValue: boolean;
}

/** Each key press brings a new step. The buttons read it when they are pressed, so that they need not be drawn again. */
const Actions = memo(function Actions({ step, hasSource, hasValue }: ActionsProps) {
  function goToSource() {
    const { span, iteration } = step.current;
    if (span) reveal({ ...span, iteration });
  }
  const copyValue = () => copyText(textOf(step.current) ?? '', 'the value');
  return (
    <div className="trace-details-actions">
      {hasSource && <IconButton small icon={Crosshair} label="Go to the source" onPress={goToSource} />}
      {hasValue && <IconButton small icon={Copy} label="Copy the value" onPress={copyValue} />}
    </div>
  );
});

/** The whole value of one step, and why it is what it is. */
export function StepDetails({ node }: { node: TraceNode }) {
  const { value, span } = node;
  const text = textOf(node);
  const step = useRef(node);
  useLayoutEffect(() => {
    step.current = node;
  });
  return (
    <div className="selection-details trace-details" role="group" aria-label="Selected step" tabIndex={0}>
      <Actions step={step} hasSource={span !== undefined} hasValue={value !== undefined} />
      {value ? (
        <>
          <Explanation value={value} />
          {value.type === 'error' ? (
            <p className="field-error">
              <Prose>{value.full ?? value.preview}</Prose>
            </p>
          ) : (
            <pre>{text}</pre>
          )}
        </>
      ) : (
        <p className="muted">This branch did not run.</p>
      )}
    </div>
  );
}
