const MOST_COMPARISONS = 250_000;

/**
 * For each side, which items are not in the longest sequence that both share.
 * Past a bound on the work, all that lies between the common start and end counts as changed.
 */
export function unmatched(a: string[], b: string[]): [boolean[], boolean[]] {
  let start = 0;
  while (start < a.length && a[start] === b[start]) start++;
  let [endA, endB] = [a.length, b.length];
  while (endA > start && endB > start && a[endA - 1] === b[endB - 1]) [endA, endB] = [endA - 1, endB - 1];
  const inA = a.map((_, at) => at >= start && at < endA);
  const inB = b.map((_, at) => at >= start && at < endB);
  const [rows, columns] = [endA - start, endB - start];
  if (rows * columns > MOST_COMPARISONS) return [inA, inB];

  const lengths = new Uint16Array((rows + 1) * (columns + 1));
  const shared = (i: number, j: number): number => lengths[i * (columns + 1) + j] ?? 0;
  const same = (i: number, j: number): boolean => a[start + i] === b[start + j];
  for (let i = rows - 1; i >= 0; i--) {
    for (let j = columns - 1; j >= 0; j--) {
      lengths[i * (columns + 1) + j] = same(i, j)
        ? shared(i + 1, j + 1) + 1
        : Math.max(shared(i + 1, j), shared(i, j + 1));
    }
  }
  for (let i = 0, j = 0; i < rows && j < columns; ) {
    if (same(i, j)) [inA[start + i++], inB[start + j++]] = [false, false];
    else if (shared(i + 1, j) >= shared(i, j + 1)) i++;
    else j++;
  }
  return [inA, inB];
}
