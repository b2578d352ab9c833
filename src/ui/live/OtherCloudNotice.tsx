import { CLOUDS } from '../../azure/index.ts';
import type { Session } from '../account/state.ts';
import { Button, Notice } from '../components/index.ts';
import { setContext, useWorkspace } from '../state/index.ts';
import { isForCloud } from './state.ts';

export function OtherCloudNotice({ session: { cloud } }: { session: Session }) {
  const context = useWorkspace((state) => state.workspace.context);
  if (isForCloud(context, cloud)) return null;
  const change = (
    <Button small onPress={() => setContext({ cloud: cloud.name })}>
      Change the workspace’s cloud
    </Button>
  );
  return (
    <Notice tone="warning" actions={change}>
      This workspace is for {CLOUDS[context.cloud ?? 'AzureCloud'].label} and you are signed in to {cloud.label}, so
      nothing is sent.
    </Notice>
  );
}
