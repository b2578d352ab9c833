import { Button } from '../components/index.ts';
import { openMock, removeMocks, type MockTarget } from './editing.ts';

export function MockButtons({ target }: { target: MockTarget }) {
  const { saved } = target;
  return (
    <>
      <Button small onPress={() => openMock(target)}>
        {saved ? 'Edit mock…' : 'Mock…'}
      </Button>
      {saved && (
        <Button small onPress={() => removeMocks([saved])}>
          Remove mock
        </Button>
      )}
    </>
  );
}
