/** Lists are paged by key, never by offset, so a late page costs the same as the first. */
export interface PageRequest {
  limit: number;
  /** The `cursor` of the last row already seen. */
  cursor?: string;
}

export interface Page<Row> {
  items: Row[];
  next_cursor: string | null;
}

/** Takes up to `limit + 1` rows: the extra one shows that there is a next page. */
export function toPage<Row>(rows: Row[], limit: number, cursorOf: (row: Row) => string): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next_cursor: last && rows.length > limit ? cursorOf(last) : null };
}
