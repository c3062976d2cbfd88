import { test } from 'vitest';
import { QUICK_SCANS, runStorm, SEED } from './storm.ts';

const scans = Number(process.env.DRIFTSIEVE_FAULT_SCANS || QUICK_SCANS);

test(
  `${scans} scans under faults lose, repeat and leave nothing, on Redis (seed ${SEED})`,
  {
    timeout: 300_000 + scans * 1500,
  },
  () => runStorm('redis', scans),
);
