import { expose } from 'comlink';
import * as engine from '../engine/index.ts';
import { createService, type Engine } from './service.ts';

expose(createService(engine as unknown as Engine));
