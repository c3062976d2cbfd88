facts:
  - resource: [databricks_cluster, databricks_job, databricks_pipeline]
    path: ["**.spark_*_task.parameters", "**.python_wheel_task.parameters", "**.init_scripts"]
    is: ordered
    reason: Parameters are positional, and init scripts run in turn.
  - resource:
      [
        databricks_job,
        databricks_cluster,
        databricks_pipeline,
        databricks_permissions,
        databricks_grants,
        databricks_ip_access_list,
      ]
    path:
      [
        task,
        job_cluster,
        "**.depends_on",
        "**.library",
        parameter,
        "**.on_*",
        access_control,
        grant,
        ip_addresses,
        "**.ssh_public_keys",
      ]
    is: unordered
    reason: These go by key, and the API does not keep their order.
  - resource: databricks_job
    path: [task, task.depends_on]
    is: identity
    keys: [task_key]
    reason: A task is known by its key.
  - resource: databricks_grants
    path: grant
    is: identity
    keys: [principal]
    reason: A grant is known by whom it is for.
  - resource: databricks_job
    path: ["**.email_notifications", "**.webhook_notifications", "**.notification_settings"]
    is: optional_block
    reason: The API reports this block even when nothing is set in it.
  - resource: databricks_job
    path: [task.run_if, format]
    is: default
    values: [ALL_SUCCESS, MULTI_TASK]
    reason: The API writes out this default.
  - resource: databricks_cluster
    path: num_workers
    is: autoscaled
    when: [autoscale]
    min: [autoscale.min_workers]
    max: [autoscale.max_workers]
    reason: Databricks moves the worker count.
  - resource: [databricks_catalog, databricks_schema, databricks_sql_table, databricks_volume, databricks_user]
    path: [name, catalog_name, schema_name, user_name, column.type]
    is: case_insensitive
    reason: Unity Catalog and the directory store names in lower case.
  - resource: databricks_sql_table
    path:
      [
        'properties["delta.lastCommitTimestamp"]',
        'properties["delta.lastUpdateVersion"]',
        'properties["spark.sql.statistics.*"]',
      ]
    is: server_added
    reason: Delta keeps its own bookkeeping in table properties.
  - resource:
      [
        databricks_grants,
        databricks_entitlements,
        databricks_ip_access_list,
        databricks_*token,
        databricks_*credential,
        databricks_secret*,
        databricks_cluster_policy,
      ]
    path: ""
    is: protected
    reason: The resource governs access.
