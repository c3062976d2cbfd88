import type { JudgeInput, Judgement } from './scan-facts.ts';

export declare function judgeScan(input: JudgeInput): Judgement;
