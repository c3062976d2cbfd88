import { test } from 'vitest';
import { QUICK_SCANS, runStorm, SEED } from './storm.ts';

test(
  `${QUICK_SCANS} scans under faults lose, repeat and leave nothing, on the Postgres queue (seed ${SEED})`,
  {
    timeout: 300_000,
  },
  () => runStorm('postgres', QUICK_SCANS),
);
