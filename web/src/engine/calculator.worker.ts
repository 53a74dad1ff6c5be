import {serve} from './serve';

export type CalculatorApi = typeof import('./calculator');

serve(import('./calculator'));
