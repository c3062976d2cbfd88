facts:
  - resource: [opensearch_monitor, opensearch_ism_policy]
    path:
      [
        body.id,
        body.schema_version,
        body.last_update_time,
        body.enabled_time,
        body.triggers.**.id,
        body.policy.policy_id,
        body.policy.schema_version,
        body.policy.**.last_updated_time,
      ]
    is: server_added
    reason: The plugin adds ids and times to what it stores.
  - resource: opensearch_monitor
    path: body.**.boost
    is: default
    values: [1]
    reason: A query has a boost of 1 unless it says otherwise.
  - resource: opensearch_monitor
    path: [body.**.adjust_pure_negative, body.**.include_lower, body.**.include_upper]
    is: default
    values: [true]
    reason: The query parser writes out this default.
  - resource: opensearch_ism_policy
    path: [body.policy.states.actions, body.policy.states.transitions]
    is: ordered
    reason: Actions run in turn, and the first transition that holds is taken.
  - resource: [opensearch_*_template, opensearch_index]
    path: ["**.composed_of", "**.dynamic_templates", "**.analyzer.*.filter"]
    is: ordered
    reason: Templates and filters are applied in order.
  - resource: [opensearch_*_template, opensearch_role, opensearch_roles_mapping, opensearch_ism_policy]
    path: ["**.index_patterns", "*_permissions", backend_roles, users]
    is: unordered
    reason: Patterns and grants are sets.
  - resource: [opensearch_user, opensearch_roles_mapping]
    path: ""
    is: protected
    reason: The resource governs access.
