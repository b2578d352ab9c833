import { useState, type SyntheticEvent } from 'react';
import { CLOUDS, type Cloud } from '../../azure/index.ts';
import { Button, Notice, Select, TextField } from '../components/index.ts';
import { CopyLine } from './CopyLine.tsx';
import { chosenCloud, redirectUri, registrationFor, registrationProblem, saveSettings } from './settings.ts';
import { signInWithPopup } from './sign-in.ts';

const CLOUD_OPTIONS = Object.values(CLOUDS).map(({ name, label }) => ({ value: name, label }));

const settingsOf = (cloud: Cloud) => ({ cloud, clientId: '', tenant: '', ...registrationFor(cloud) });

function RegistrationSteps({ cloud }: { cloud: Cloud }) {
  return (
    <ol className="registration-steps">
      <li>
        In the{' '}
        <a
          href={`${cloud.portal}/#view/Microsoft_AAD_RegisteredApps/ApplicationsListBlade`}
          target="_blank"
          rel="noreferrer"
        >
          portal’s App registrations
        </a>
        , make a new registration and copy its client id.
      </li>
      <li>
        Under Authentication, add a <b>Single-page application</b> with this redirect URI:
        <CopyLine label="Copy the redirect URI" text={redirectUri()} />
        {location.hostname === '127.0.0.1' && (
          <span className="field-note">The portal takes http only for localhost: open this page by that name.</span>
        )}
      </li>
      <li>
        Under API permissions, add Azure Service Management, <code>user_impersonation</code>.
      </li>
    </ol>
  );
}

export function RegistrationForm({ tenantId }: { tenantId?: string }) {
  const [settings, setSettings] = useState(() => settingsOf(chosenCloud()));
  const [problem, setProblem] = useState<string>();
  const { cloud, ...registration } = settings;

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    const found = registrationProblem(registration);
    setProblem(found);
    if (found) return;
    try {
      saveSettings(cloud, registration);
    } catch {
      return setProblem('This browser does not let the page store its settings. Allow site data, or paste a token.');
    }
    void signInWithPopup(tenantId);
  }

  return (
    <form className="sign-in-form" onSubmit={submit}>
      <Select
        label="Cloud"
        value={cloud.name}
        options={CLOUD_OPTIONS}
        onChange={(name) => setSettings(settingsOf(CLOUDS[name]))}
      />
      {!registrationFor(cloud) && <RegistrationSteps cloud={cloud} />}
      <div className="sign-in-fields">
        <TextField
          label="Client id"
          monospace
          value={registration.clientId}
          onChange={(text) => setSettings({ ...settings, clientId: text.trim() })}
        />
        <TextField
          label="Tenant"
          placeholder="for a single-tenant app"
          monospace
          value={registration.tenant}
          onChange={(text) => setSettings({ ...settings, tenant: text.trim() })}
        />
      </div>
      {problem && <Notice tone="error">{problem}</Notice>}
      <Button variant="primary" type="submit">
        Sign in with Microsoft
      </Button>
    </form>
  );
}
