import { expect, test } from 'vitest';
import { firstScanTime, nextScanTime, scheduleProblem } from '../../../src/scans/schedule.ts';

const at = (time: string) => new Date(`2025-06-02T${time}Z`);

test.each(['1s', '15m', '1h30m', '7d', '0 6 * * MON-FRI', '*/5 * * * * *', '@daily'])('%s is a schedule', (text) => {
  expect(scheduleProblem(text)).toBeNull();
});

test.each(['', '0s', '15', '-5m', '1.5h', '61 * * * *', '0 0 31 2 *', '2099-01-01T00:00:00'])('"%s" is not', (text) => {
  expect(scheduleProblem(text)).toEqual(expect.any(String));
});

test('an interval starts at once, and a cron line at its time in UTC', () => {
  expect(firstScanTime('1h', at('10:20:00'))).toEqual(at('10:20:00'));
  expect(firstScanTime('0 18 * * *', at('10:20:00'))).toEqual(at('18:00:00'));
});

test('after downtime a schedule keeps its beat and skips what it missed', () => {
  expect(nextScanTime('1h', at('01:20:00'), at('10:30:00'))).toEqual(at('11:20:00'));
  expect(nextScanTime('1h', at('01:20:00'), at('01:20:00'))).toEqual(at('02:20:00'));
  expect(nextScanTime('0 * * * *', at('01:00:00'), at('10:00:00.300'))).toEqual(at('11:00:00'));
});
