import { isSecretMock } from '../../workspace/secrets/remove.ts';
import type { Mock } from '../../workspace/workspace.ts';
import { counted } from '../../workspace/texts.ts';
import { Button } from '../components/index.ts';
import { removeMocks } from './editing.ts';
import { MockButtons } from './MockButtons.tsx';

export function UnusedMocks({ mocks }: { mocks: Mock[] }) {
  return (
    <>
      <div className="needs-heading">
        {counted(mocks.length, 'mock')} that nothing asks for now
        {mocks.length > 1 && (
          <Button small onPress={() => removeMocks(mocks)}>
            Remove all
          </Button>
        )}
      </div>
      <ul className="needs" aria-label="Unused mocks">
        {mocks.map((mock, index) => {
          const secret = isSecretMock(mock);
          const label = secret ? 'A secret mock' : mock.key;
          return (
            <li key={index} className="need">
              <span className="kind-tag kind-skipped">unused</span>
              <code className="need-subject">{label}</code>
              <div className="need-actions">
                <MockButtons target={{ key: mock.key, label, secret, saved: mock }} />
              </div>
            </li>
          );
        })}
      </ul>
    </>
  );
}
