facts:
  - resource: elasticstack_elasticsearch_*
    path: [composed_of, on_failure, "**.dynamic_templates", sort_field, sort_order, "**.analyzer.*.filter"]
    is: ordered
    reason: Templates, processors and filters are applied in order.
  - resource: [elasticstack_elasticsearch_*, elasticstack_kibana_*]
    path: [index_patterns, "**.alias", cluster, indices, indices.names, applications, disabled_features]
    is: unordered
    reason: Patterns, aliases and grants are sets.
  - resource: [elasticstack_elasticsearch_security_*user, elasticstack_kibana_action_connector]
    path: [password, password_hash, secrets]
    is: not_returned
    reason: The API never returns this secret.
  - resource: [elasticstack_*_security_*, elasticstack_elasticsearch_snapshot_*]
    path: ""
    is: protected
    reason: The resource governs access or backups.
