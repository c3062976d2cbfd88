-- What a channel such as PagerDuty has been sent a trigger for, and no resolve. A row outlives its workspace and its
-- finding, so that the incident can still be closed. `finding_id` is null if it is about the workspace's scans.
create table incidents (
  channel_id uuid not null references channels on delete cascade,
  key text collate "C" not null,
  workspace text collate "C" not null,
  finding_id text collate "C",
  primary key (channel_id, key)
);
