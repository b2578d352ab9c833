import { Button, Notice } from '../components/index.ts';
import { useEvaluation, useWorkspace } from '../state/index.ts';
import { agreeToCompile, awaitsConsent, compileAgain } from './compile.ts';
import { isBicepAsTemplate } from './sources.ts';
import { isServedLocally, useBicep } from './state.ts';

export function HowToCompile() {
  return (
    <Notice>
      This site cannot compile Bicep. To edit it, run <code>arm-playground serve</code> on your computer (or{' '}
      <code>npm start</code> in a clone), and open or paste it there.
    </Notice>
  );
}

export function PastedBicepBanner() {
  const isPasted = useEvaluation((state) => state.diagnostics.some(isBicepAsTemplate));
  return isPasted && !isServedLocally() && <HowToCompile />;
}

export function useAwaitsConsent(): boolean {
  const agreed = useBicep((state) => state.agreed);
  return useWorkspace((state) => awaitsConsent(state, agreed));
}

export function ConsentNotice() {
  return (
    <Notice
      tone="warning"
      actions={
        <Button small onPress={agreeToCompile}>
          Compile it
        </Button>
      }
    >
      This Bicep came from a link. Compiling it lets it read environment variables and download modules on your
      computer, so read its files first. Until then, the result is that of the JSON in the link.
    </Notice>
  );
}

export function FailureNotice() {
  const failure = useBicep((state) => state.failure);
  const again = (
    <Button small onPress={compileAgain}>
      Try again
    </Button>
  );
  return (
    failure && (
      <Notice tone="error" actions={again}>
        {failure}
      </Notice>
    )
  );
}
