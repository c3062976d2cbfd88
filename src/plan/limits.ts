export const MAX_PLAN_BYTES: number = 512 * 1024 * 1024;
export const MAX_NESTING: number = 200;
