import {serve} from './serve';

export type EngineApi = typeof import('./engine');

serve(import('./engine'));
