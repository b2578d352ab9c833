import { wrap } from 'comlink';
import { useEffect, useRef, useState } from 'react';

export interface WorkerAnswer<Input, Output> {
  input: Input;
  output: Output;
}

/**
 * Gives each new input to a worker that exposes one function, and lives as long as the component. Inputs that come
 * while it is busy give way to the newest. The last answer stays until the next one comes. A failure is thrown.
 */
export function useWorkerAnswer<Input extends object, Output>(start: () => Worker, input: Input | undefined) {
  const [answer, setAnswer] = useState<WorkerAnswer<Input, Output> | Error>();
  const ask = useRef<(input: Input | undefined) => Promise<void>>(undefined);

  useEffect(() => {
    const worker = start();
    worker.addEventListener('error', () => setAnswer(new Error('Its worker could not run.')));
    const call = wrap(worker) as unknown as (input: Input) => Promise<Output>;
    let waiting: Input | undefined;
    let busy = false;
    ask.current = async (newest) => {
      waiting = newest;
      while (waiting && !busy) {
        const input: Input = waiting;
        waiting = undefined;
        busy = true;
        await call(input).then((output) => setAnswer({ input, output }), setAnswer);
        busy = false;
      }
    };
    return () => worker.terminate();
  }, [start]);

  useEffect(() => void ask.current?.(input), [start, input]);

  if (answer instanceof Error) throw answer;
  return answer;
}
