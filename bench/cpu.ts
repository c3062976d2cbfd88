import { readdirSync, readFileSync } from 'node:fs';

/** Linux counts CPU time in hundredths of a second. */
const TICKS = 100;

interface Usage {
  pid: number;
  parent: number;
  own: number;
  /** Of the children that it has waited for, and theirs. */
  ended: number;
}

function usageOf(pid: string): Usage[] {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const pair = (at: number): number => (Number(fields[at]) + Number(fields[at + 1])) / TICKS;
    return [{ pid: Number(pid), parent: Number(fields[1]), own: pair(11), ended: pair(13) }];
  } catch {
    // It has just ended.
    return [];
  }
}

/** CPU seconds so far of a process with all below it, running or ended. */
export function treeCpu(root: number): number {
  const all = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap(usageOf);
  const total = ({ pid, own, ended }: Usage): number =>
    all.filter(({ parent }) => parent === pid).reduce((sum, child) => sum + total(child), own + ended);
  return all.filter(({ pid }) => pid === root).map(total)[0] ?? Number.NaN;
}

/** CPU seconds so far of the programs that this process has run to their end. */
export function endedChildrenCpu(): number {
  return usageOf(String(process.pid))[0]?.ended ?? Number.NaN;
}
