import {expose} from 'comlink';

type Methods = Record<string, (...values: unknown[]) => unknown>;

/** Answers the page with the functions of a module. Calls that come while it loads wait for it. */
export function serve(loading: Promise<object>): void {
  const method =
    (name: string) =>
    async (...values: unknown[]) =>
      ((await loading) as Methods)[name](...values);
  expose(new Proxy({}, {get: (_, name: string) => method(name)}));
}
