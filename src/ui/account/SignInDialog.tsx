import { useState } from 'react';
import { Button, Dialog, Notice, Tabs } from '../components/index.ts';
import './account.css';
import { RegistrationForm } from './RegistrationForm.tsx';
import { signInWithPopup, signInWithRedirect } from './sign-in.ts';
import { useAccount, type Attempt } from './state.ts';
import { TokenForm } from './TokenForm.tsx';

function AttemptNotice({ attempt, tenantId }: { attempt: Attempt; tenantId?: string }) {
  switch (attempt.step) {
    case 'popup':
      return (
        <Notice actions={<Button onPress={() => void signInWithPopup(tenantId)}>Open it again</Button>}>
          Finish signing in in the window that opened.
        </Notice>
      );
    case 'redirecting':
      return <Notice>Pop-ups are blocked, so this tab is going to the sign-in page. The workspace is kept.</Notice>;
    case 'confirmRedirect':
      return (
        <Notice
          tone="warning"
          actions={<Button onPress={() => void signInWithRedirect(tenantId)}>Sign in in this tab</Button>}
        >
          Pop-ups are blocked. Signing in in this tab keeps the workspace, but secrets are never stored, so you would
          have to type {attempt.loss} again. To avoid that, allow pop-ups for this site.
        </Notice>
      );
    case 'failed':
      return <Notice tone="error">{attempt.message}</Notice>;
  }
}

export default function SignInDialog() {
  const { dialog, attempt, session } = useAccount();
  const [method, setMethod] = useState<string>(session?.method ?? 'entra');
  const tenantId = dialog?.tenantId;
  const tabs = [
    { id: 'entra', label: 'Use an app registration', content: <RegistrationForm tenantId={tenantId} /> },
    { id: 'token', label: 'Paste a token', content: <TokenForm tenantId={tenantId} /> },
  ];
  return (
    <Dialog title="Sign in to Azure" onClose={() => useAccount.setState({ dialog: undefined, attempt: undefined })}>
      <p className="muted">
        Signed in, <code>reference()</code> reads your real resources. Nothing is ever deployed or changed.
      </p>
      {attempt && <AttemptNotice attempt={attempt} tenantId={tenantId} />}
      {!attempt && tenantId && tenantId !== session?.tenantId && (
        <Notice>Tenant {tenantId} needs a sign-in of its own.</Notice>
      )}
      <div className="sign-in-methods">
        <Tabs label="Ways to sign in" tabs={tabs} selected={method} onSelect={setMethod} />
      </div>
    </Dialog>
  );
}
