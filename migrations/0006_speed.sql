-- Findings whose `muted_until` a change of rules may have outdated. Saved with the rule, and worked off in batches.
create table mute_backlog (
  finding_id text collate "C" primary key
) with (autovacuum_vacuum_scale_factor = 0);

create function workspace_search(name text, source jsonb, labels jsonb) returns text language sql immutable as $$
  select lower(concat_ws(' ', name, source ->> 'path', source ->> 'url', source ->> 'dir',
    (select string_agg(value, ' ') from jsonb_each_text(labels))) collate "default")
$$;
alter table workspaces add search text not null generated always as (workspace_search(name, source, labels)) stored;
create index workspaces_by_drift on workspaces (((counts -> 'drift')::int));

create index deliveries_failed on deliveries (channel_id, id) where status = 'failed';

-- Digests are random bytes, so an attempt to compress them only takes time.
alter table observations alter digests set storage external;
