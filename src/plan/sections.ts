import type { Cursor, Spans } from './cursor.ts';

/** One entry of `resource_changes` or `resource_drift`. */
export interface ChangeEntry {
  entry: Spans;
  change: Spans;
}

export interface ModuleSection {
  resources: Spans[];
  calls: Map<string, { call: Spans; module: ModuleSection }>;
  rest: Spans;
}

/** Where the parts of a plan lie. Nothing is parsed yet. */
export interface Sections {
  top: Spans;
  changes: ChangeEntry[];
  drift: ChangeEntry[];
  state: Spans[];
  configuration: Spans;
  rootModule: ModuleSection | undefined;
}

function changeEntries(cursor: Cursor, into: ChangeEntry[]): void {
  cursor.items(() => {
    let change: Spans = {};
    const entry = cursor.spans({ change: () => (change = cursor.spans()) });
    into.push({ entry, change });
  });
}

function stateModule(cursor: Cursor, into: Spans[]): void {
  cursor.spans({
    resources: () => cursor.items(() => into.push(cursor.spans())),
    child_modules: () => cursor.items(() => stateModule(cursor, into)),
  });
}

function configurationModule(cursor: Cursor): ModuleSection {
  const section: ModuleSection = { resources: [], calls: new Map(), rest: {} };
  section.rest = cursor.spans({
    resources: () => cursor.items(() => section.resources.push(cursor.spans())),
    module_calls: () =>
      cursor.members((name) => {
        let module: ModuleSection = { resources: [], calls: new Map(), rest: {} };
        const call = cursor.spans({ module: () => (module = configurationModule(cursor)) });
        section.calls.set(name, { call, module });
      }),
  });
  return section;
}

export function findSections(cursor: Cursor): Sections {
  const found: Sections = { top: {}, changes: [], drift: [], state: [], configuration: {}, rootModule: undefined };
  found.top = cursor.spans({
    resource_changes: () => changeEntries(cursor, found.changes),
    resource_drift: () => changeEntries(cursor, found.drift),
    prior_state: () =>
      cursor.spans({ values: () => cursor.spans({ root_module: () => stateModule(cursor, found.state) }) }),
    configuration: () => {
      found.configuration = cursor.spans({ root_module: () => (found.rootModule = configurationModule(cursor)) });
    },
  });
  return found;
}
