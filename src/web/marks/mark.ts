import { unmatched } from './unmatched.ts';

export interface Run {
  text: string;
  changed: boolean;
}

/** A word, a stand-in such as `(absent)`, an escape, or any other one character. */
const TOKEN = /\([a-z ]+\)|\\(?:u[0-9a-f]{4}|.)|[\p{L}\p{N}]+|./gsu;

/** Splits two texts into what they share and what they do not: first by line, then by word within the other lines. */
export function markChanges(a: string[], b: string[]): [Run[], Run[]] {
  const [linesA, linesB] = unmatched(a, b);
  const [piecesA, piecesB] = [piecesOf(a, linesA), piecesOf(b, linesB)];
  const [wordsA, wordsB] = [piecesA.filter((piece) => piece.changed), piecesB.filter((piece) => piece.changed)];
  const [inA, inB] = unmatched(textsOf(wordsA), textsOf(wordsB));
  for (const [at, word] of wordsA.entries()) word.changed = inA[at] ?? true;
  for (const [at, word] of wordsB.entries()) word.changed = inB[at] ?? true;
  return [joined(piecesA), joined(piecesB)];
}

/** Two orders of the same elements, each on one line, with the fewest elements marked whose move explains it. */
export function markOrder(a: string[], b: string[]): [Run[], Run[]] {
  const [movedA, movedB] = unmatched(a, b);
  const listed = (elements: string[], moved: boolean[]): Run[] =>
    joined(
      elements
        .flatMap((text, at) => [
          { text: ', ', changed: false },
          { text, changed: moved[at] ?? false },
        ])
        .slice(1),
    );
  return [listed(a, movedA), listed(b, movedB)];
}

function textsOf(runs: Run[]): string[] {
  return runs.map((run) => run.text);
}

function piecesOf(lines: string[], differs: boolean[]): Run[] {
  return lines.flatMap((line, at) => [
    ...(at > 0 ? [{ text: '\n', changed: false }] : []),
    ...(differs[at] ? (line.match(TOKEN) ?? []) : [line]).map((text) => ({ text, changed: differs[at] ?? false })),
  ]);
}

function joined(pieces: Run[]): Run[] {
  const runs: Run[] = [];
  for (const piece of pieces) {
    const last = runs.at(-1);
    if (last?.changed === piece.changed) last.text += piece.text;
    else runs.push({ ...piece });
  }
  return runs;
}

/** Keeps `context` characters on each side of a change, and about `longest` in all. */
export function shorten(runs: Run[], context: number, longest: number): Run[] {
  const kept: Run[] = [];
  let room = longest;
  for (const [at, { text, changed }] of runs.entries()) {
    const before = at === 0 ? '' : text.slice(0, context);
    const after = at === runs.length - 1 ? '' : text.slice(-context);
    const brief = !changed && runs.length > 1 && text.length > 2 * context + 1 ? `${before}…${after}` : text;
    if (brief.length > room) return [...kept, { text: `${brief.slice(0, room).toWellFormed()}…`, changed }];
    kept.push({ text: brief.toWellFormed(), changed });
    room -= brief.length;
  }
  return kept;
}
