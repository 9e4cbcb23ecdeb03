import type { Archive } from "./archive.ts";
import { sqlFirstRowOf, sqlSessionOf } from "./ids.ts";

/** How many events away the ends of a turn are looked for. */
const REACH = 400;

/** Where an event stands in its turn, as rows. A subagent's events have only a next reply. */
export interface TurnLinks {
  row: number;
  /** What the user asked. A prompt is its own. */
  prompt: number | null;
  nextReply: number | null;
  /** The turn's last reply, which may be the event itself. */
  conclusion: number | null;
}

export function listTurnLinks(archive: Archive, rows: number[]): TurnLinks[] {
  const nextPrompt = `SELECT min(id) FROM events WHERE id > own.id AND id < own.id + ${REACH} AND kind = 'prompt'`;
  const replies = "FROM events WHERE id < last AND kind = 'reply' AND subagent = own.subagent";
  const sql = `WITH own AS MATERIALIZED (
      SELECT own.id, subagent, coalesce((${nextPrompt}), own.id + ${REACH}) AS last
      FROM json_each(?) CROSS JOIN events AS own ON own.id = value)
    SELECT json_group_array(json_object(
      'row', id,
      'prompt', iif(subagent, NULL, (SELECT max(id) FROM events
        WHERE id BETWEEN max(own.id - ${REACH}, ${sqlFirstRowOf(sqlSessionOf("own.id"))}) AND own.id AND kind = 'prompt')),
      'nextReply', (SELECT min(id) ${replies} AND id > own.id),
      'conclusion', iif(subagent, NULL, (SELECT max(id) ${replies} AND id >= own.id))))
    FROM own`;
  return archive.json(sql, JSON.stringify(rows));
}
