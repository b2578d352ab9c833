import { useState, type SyntheticEvent } from 'react';
import { Button, TextField } from '../components/index.ts';
import { CopyLine } from './CopyLine.tsx';
import { signInWithToken } from './sign-in.ts';

export function TokenForm({ tenantId = '' }: { tenantId?: string }) {
  const [pasted, setPasted] = useState('');
  const [error, setError] = useState<string>();
  const forTenant = /^[\da-f][\da-f-]+$/i.test(tenantId) ? ` --tenant ${tenantId}` : '';

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    try {
      signInWithToken(pasted);
    } catch (thrown) {
      setError((thrown as Error).message);
    }
  }

  return (
    <form className="sign-in-form" onSubmit={submit}>
      <div>
        This needs no app registration. Run the command, and paste all that it prints.
        <CopyLine label="Copy the command" text={`az account get-access-token${forTenant}`} />
      </div>
      <TextField
        label="Access token"
        description="It can do all that you can, for about an hour. It stays in this tab’s memory, and goes only to Azure."
        monospace
        rows={3}
        value={pasted}
        error={error}
        onChange={setPasted}
      />
      <Button variant="primary" type="submit">
        Use this token
      </Button>
    </form>
  );
}
