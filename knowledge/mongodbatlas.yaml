facts:
  - resource: mongodbatlas_advanced_cluster
    path: replication_specs.region_configs
    is: ordered
    reason: Regions are listed in order of election priority.
  - resource: mongodbatlas_*
    path: [roles, scopes, role_names, teams, actions, inherited_roles, notification, matcher, policy_item_*]
    is: unordered
    reason: Atlas holds these as sets.
  - resource: [mongodbatlas_cluster, mongodbatlas_advanced_cluster]
    path: "**.disk_size_gb"
    is: autoscaled
    when: [auto_scaling_disk_gb_enabled, "**.auto_scaling.disk_gb_enabled"]
    reason: Atlas grows the disk as it fills.
  - resource: mongodbatlas_database_user
    path: password
    is: not_returned
    reason: Atlas never returns the password.
  - resource:
      [
        mongodbatlas_database_user,
        mongodbatlas_*access_list*,
        mongodbatlas_*api_key,
        mongodbatlas_network_*,
        mongodbatlas_privatelink_*,
      ]
    path: ""
    is: protected
    reason: The resource governs access or exposure.
