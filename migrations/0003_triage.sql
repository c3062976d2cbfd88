create index findings_by_pattern on findings (md5(pattern), status, urgency, ordinal);
create index findings_by_cause on findings (cause, status, urgency, ordinal);
create index findings_by_type on findings (resource_type, status, urgency, ordinal);
create index findings_by_provider on findings (provider, status, urgency, ordinal);
create index findings_by_age on findings (status, opened_at);
create index findings_muted on findings (status, urgency, ordinal) where muted_until is not null;
create index findings_snoozed on findings (snoozed_until) where snoozed_until is not null;
create index findings_acknowledged on findings (status, urgency, ordinal) where acknowledgement is not null;
create index findings_triaged on findings (workspace_id) where acknowledgement is not null or correction is not null;
create index findings_flapping on findings (resource_type, md5(pattern), cause, ordinal)
  where status = 'open' and verdict = 'flapping';

-- Without pg_trgm the text filter gives the same answers, more slowly.
do $$ begin
  create extension if not exists pg_trgm;
  create index findings_by_text on findings using gin (search gin_trgm_ops) with (gin_pending_list_limit = 256);
exception when feature_not_supported or undefined_file or insufficient_privilege or undefined_object then null;
end $$;

create table triage_events (
  id bigint generated always as identity primary key,
  finding_id text collate "C" not null references findings on delete cascade,
  -- The workspace's latest counted scan at the time.
  seq integer not null,
  event jsonb not null
);
create index triage_events_of_finding on triage_events (finding_id, seq);

create table mute_rules (
  name text collate "C" primary key,
  workspace text,
  labels jsonb not null,
  resource_type text,
  address text,
  path text,
  reason text not null,
  by text not null,
  expires_at timestamptz(3),
  created_at timestamptz(3) not null default now(),
  updated_at timestamptz(3) not null default now()
);

-- Only * and ? are special, since addresses and paths are full of brackets and quotes.
create function glob_to_like(glob text) returns text language sql immutable parallel safe as $$
  select translate(replace(replace(replace(glob, '\', '\\'), '%', '\%'), '_', '\_'), '*?', '%_')
$$;

-- A path covers what lies beneath it.
create function path_covers(glob text, path text) returns boolean language sql immutable parallel safe as $$
  select path || '.' like glob_to_like(glob) || '.%' or path like glob_to_like(glob) || '[%'
$$;

create function rule_covers(r mute_rules, f findings, w workspaces) returns boolean
language sql immutable parallel safe as $$
  select (r.workspace is null or w.name like glob_to_like(r.workspace))
    and w.labels @> r.labels
    and (r.resource_type is null or f.resource_type like glob_to_like(r.resource_type))
    and (r.address is null or f.address like glob_to_like(r.address))
    and (r.path is null or not f.vital and (path_covers(r.path, f.path) or path_covers(r.path, f.pattern)))
$$;

create function mute_end(f findings) returns timestamptz language plpgsql stable as $$ begin
  return (
    select max(coalesce(r.expires_at, 'infinity')) from mute_rules r, workspaces w
    where w.id = f.workspace_id and coalesce(r.expires_at, 'infinity') > now() and rule_covers(r, f, w)
  );
end $$;

-- Writers of findings share this lock, and a change of rules takes it alone, so neither misses the other's rows.
create function lock_mute_rules(alone boolean) returns void language sql as $$
  select case when alone then pg_advisory_xact_lock(hashtext('driftsieve mute rules'))
    else pg_advisory_xact_lock_shared(hashtext('driftsieve mute rules')) end
$$;

create function hold_mute_rules() returns trigger language plpgsql as $$ begin
  perform lock_mute_rules(false);
  return null;
end $$;
create trigger hold_mute_rules before insert or update or delete on findings
  for each statement execute function hold_mute_rules();
-- Before the workspace's row is locked, since a change of rules may be about to refer to it.
create trigger hold_mute_rules before delete on workspaces for each statement execute function hold_mute_rules();

create function mute_finding() returns trigger language plpgsql as $$ begin
  new.muted_until := mute_end(new);
  return new;
end $$;
create trigger mute_finding before insert or update of vital, pattern on findings
  for each row execute function mute_finding();

create function mute_relabelled() returns trigger language plpgsql as $$ begin
  perform lock_mute_rules(false);
  update findings f set muted_until = mute_end(f)
  where f.workspace_id = new.id and f.muted_until is distinct from mute_end(f);
  return null;
end $$;
create trigger mute_relabelled after update of labels on workspaces
  for each row when (old.labels <> new.labels) execute function mute_relabelled();

-- Running totals. Writers only append to tally_changes, so no commit waits for another; workers fold those into tallies.
create table tallies (
  name text not null,
  key jsonb not null,
  count bigint not null,
  -- Seconds, for timings. For findings, the number of workspaces that have any.
  total double precision not null,
  primary key (name, key)
) with (fillfactor = 70);
create table tally_changes (like tallies) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

create view current_tallies as
  select name, key, sum(count)::float8 as count, sum(total) as total
  from (table tallies union all table tally_changes) parts group by name, key having sum(count) <> 0;

-- Each workspace's share, which tells when it joins or leaves a tally. Written under the workspace's lock.
create table workspace_tallies (
  workspace_id uuid not null,
  name text not null,
  key jsonb not null,
  count bigint not null,
  primary key (workspace_id, name, key)
);
create index workspace_tallies_empty on workspace_tallies (workspace_id) where count = 0;

-- The tallies that an open finding counts in. The ends of mutes and snoozes are in the key, so reads can follow the clock.
create function tallies_of(f findings) returns table (name text, key jsonb) language sql stable as $$
  select 'state', jsonb_build_object('verdict', f.verdict, 'severity', f.severity,
    'muted_until', f.muted_until, 'snoozed_until', f.snoozed_until,
    'acknowledgement', case when f.acknowledgement is not null then true end)
  union all select 'verdict', jsonb_build_object('verdict', f.verdict)
  union all select 'flapping', jsonb_build_array(f.resource_type, md5(f.pattern), f.cause) where f.verdict = 'flapping'
$$;

create function tally_findings() returns trigger language plpgsql set timezone = 'UTC' set jit = off as $$
declare
  changes workspace_tallies[];
begin
  if tg_op <> 'INSERT' then
    changes := array(select (f.workspace_id, t.name, t.key, -count(*))::workspace_tallies
      from old_rows f, tallies_of(f) t where f.status = 'open' group by f.workspace_id, t.name, t.key);
  end if;
  if tg_op <> 'DELETE' then
    changes := changes || array(select (f.workspace_id, t.name, t.key, count(*))::workspace_tallies
      from new_rows f, tallies_of(f) t where f.status = 'open' group by f.workspace_id, t.name, t.key);
  end if;
  if cardinality(changes) = 0 then return null; end if;

  with net as (
    select workspace_id, name, key, sum(count) as count from unnest(changes) group by 1, 2, 3 having sum(count) <> 0
  ), shares as (
    -- A change of mute rules holds no workspace's lock, and moves only 'state'.
    insert into workspace_tallies as t select * from net where name <> 'state'
    on conflict (workspace_id, name, key) do update set count = t.count + excluded.count returning *
  )
  insert into tally_changes
  select name, key, sum(net.count), coalesce(sum((shares.count > 0)::int - (shares.count > net.count)::int), 0)
  from net left join shares using (workspace_id, name, key) group by name, key;
  delete from workspace_tallies where count = 0 and workspace_id in (select workspace_id from unnest(changes));
  return null;
end $$;
create trigger tally_inserted after insert on findings referencing new table as new_rows
  for each statement execute function tally_findings();
create trigger tally_updated after update on findings referencing old table as old_rows new table as new_rows
  for each statement execute function tally_findings();
create trigger tally_deleted after delete on findings referencing old table as old_rows
  for each statement execute function tally_findings();

-- Workspaces by all that decides their health, but for the clock: overdue ones are found by the index.
create index workspaces_overdue on workspaces (overdue_at) where overdue_at is not null;

create function health_facts(w workspaces) returns jsonb language sql stable as $$
  select jsonb_build_object('consecutive_failures', least(w.consecutive_failures, 1), 'paused', w.paused,
    'last_success_at', case when w.last_success_at is not null then 'epoch' end,
    'counts', (select jsonb_object_agg(key, least(value::int, 1)) from jsonb_each(w.counts)))
$$;

create function tally_workspace() returns trigger language plpgsql as $$ begin
  if tg_op = 'UPDATE' and health_facts(old) = health_facts(new) then return null; end if;
  if tg_op <> 'INSERT' then insert into tally_changes values ('health', health_facts(old), -1, 0); end if;
  if tg_op <> 'DELETE' then insert into tally_changes values ('health', health_facts(new), 1, 0); end if;
  return null;
end $$;
create trigger tally_workspace after insert or delete or update of consecutive_failures, paused, last_success_at, counts
  on workspaces for each row execute function tally_workspace();

-- Open findings by verdict, as last sampled in each hour.
create table finding_trend (
  hour timestamptz primary key,
  counts jsonb not null
);

-- Whole seconds rounded up to two digits: few keys, and exact for any histogram bound of two digits.
create function tally_timing(name text, taken interval) returns void language sql as $$
  insert into tally_changes
  select name, to_jsonb(ceil(seconds / step) * step), 1, seconds
  from greatest(extract(epoch from taken)::float8, 0) seconds,
    power(10::float8, greatest(floor(log(greatest(seconds, 1))) - 1, 0)) step
$$;

create function tally_scan() returns trigger language plpgsql as $$ begin
  if tg_op = 'UPDATE' and old.status = new.status then return null; end if;
  if new.status = 'running' then
    -- A scan that lost its worker keeps its due time, which would count the lost attempt as waiting.
    if new.attempt = 1 then perform tally_timing('queue_delay', new.started_at - new.run_after); end if;
    return null;
  end if;
  insert into tally_changes
  values ('scans', jsonb_build_object('status', new.status, 'kind', new.error ->> 'kind'), 1, 0);
  if new.status <> 'cancelled' and new.trigger <> 'push' and new.started_at is not null then
    perform tally_timing('scan_duration', new.finished_at - new.started_at);
  end if;
  return null;
end $$;
create trigger tally_scan after insert or update of status on scans
  for each row when (new.status <> 'queued') execute function tally_scan();

create function tally_delivery() returns trigger language plpgsql as $$ begin
  insert into tally_changes values ('deliveries', jsonb_build_object('status', new.status), 1, 0);
  return null;
end $$;
create trigger tally_delivery after update of status on deliveries
  for each row when (old.status <> new.status and new.status <> 'pending')
  execute function tally_delivery();

-- Findings whose `muted_until` a change of rules may have outdated. Saved with the rule, and worked off in batches.
create table mute_backlog (
  finding_id text collate "C" primary key
) with (autovacuum_vacuum_scale_factor = 0);
