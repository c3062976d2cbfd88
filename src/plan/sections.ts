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
  hasPlannedValues?: true;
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

function eachResource(cursor: Cursor, visit: () => void): void {
  const module = (): unknown =>
    cursor.spans({ resources: () => cursor.items(visit), child_modules: () => cursor.items(module) });
  cursor.spans({ root_module: module });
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
    // Skipping it as one value would need all of it in memory.
    planned_values: () => {
      found.hasPlannedValues = true;
      eachResource(cursor, () => cursor.skip());
    },
    prior_state: () => cursor.spans({ values: () => eachResource(cursor, () => found.state.push(cursor.spans())) }),
    configuration: () => {
      found.configuration = cursor.spans({ root_module: () => (found.rootModule = configurationModule(cursor)) });
    },
  });
  return found;
}
