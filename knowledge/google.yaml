facts:
  - resource: google_*
    path: [effective_labels, terraform_labels]
    is: echo
    of: labels
    reason: It merges the resource's labels with default and server labels.
  - resource: google_*
    path: effective_annotations
    is: echo
    of: annotations
    reason: It merges the resource's annotations with the server's.

  # Order
  - resource: [google_compute_instance*, google_compute_region_instance_template]
    path: [network_interface, disk]
    is: ordered
    reason: The first interface and the first disk are the primary ones.
  - resource: [google_compute_*target_https_proxy, google_compute_target_ssl_proxy]
    path: [ssl_certificates, certificate_manager_certificates]
    is: ordered
    reason: The first certificate is served when no name matches.
  - resource: [google_compute_router_peer, google_compute_*backend_service, google_pubsub_*]
    path: [import_policies, export_policies, locality_lb_policies, message_transforms]
    is: ordered
    reason: They are applied in the order given.
  - resource: [google_monitoring_alert_policy, google_logging_metric, google_bigquery_routine]
    path: ["**.*aggregations", "**.bounds", arguments]
    is: ordered
    reason: Aggregations, bounds and arguments go by position.
  - resource: google_monitoring_dashboard
    path: [dashboard_json.**.rows, dashboard_json.**.dataSets]
    is: ordered
    reason: Rows and data sets are drawn in the order given.
  - resource: google_bigquery_table
    path: [schema, schema.**.fields]
    is: shuffled
    reason: Column order is fixed at creation, and BigQuery puts columns added later at the end.
  - resource: google_bigquery_table
    path: [schema, schema.**.fields]
    is: identity
    keys: [name]
    reason: A column is known by its name.
  - resource:
      [
        google_compute_*security_policy,
        google_compute_*firewall_policy_with_rules,
        google_compute_router_nat,
        google_compute_*url_map,
      ]
    path: [rule, rules, "**.route_rules"]
    is: unordered
    reason: Each rule has a priority or number that decides when it runs.
  - resource: google_compute_*url_map
    path:
      [
        host_rule,
        path_matcher,
        test,
        "**.path_rule",
        "**.hosts",
        "**.paths",
        "**.match_rules",
        "**.header_matches",
        "**.weighted_backend_services",
        "**.retry_conditions",
        "**.cors_policy.*",
      ]
    is: unordered
    reason: The most specific host and path win, wherever they stand.
  - resource: [google_compute_firewall, google_compute_*firewall_policy_*, google_compute_*security_policy*]
    path:
      [allow, deny, "**.ports", "**.layer4_config*", "**.src_*", "**.dest_*", source_*, target_*, destination_ranges]
    is: unordered
    reason: A rule matches any one of the listed values.
  - resource: google_compute_*
    path:
      [
        secondary_ip_range,
        named_port,
        backend,
        "**.advertised_groups",
        "**.advertised_ip_ranges",
        "**.guest_os_features",
        licenses,
        nat_ips,
        subnetwork,
        nat_subnets,
        consumer_*_lists,
        instances,
        managed.domains,
        "**.negative_caching_policy",
        "**.cache_key_policy.*",
        log_config.optional_fields,
        custom_*_headers,
        "**.alias_ip_range",
      ]
    is: unordered
    reason: Compute Engine holds these as sets.
  - resource: [google_container_cluster, google_container_node_pool]
    path:
      [
        "**.enable_components",
        "**.node_locations",
        "**.taint",
        "**.resource_limits",
        "**.event_type",
        "**.auto_provisioning_locations",
        maintenance_policy.maintenance_exclusion,
      ]
    is: unordered
    reason: GKE returns these sets in an order of its own.
  - resource: google_access_context_manager_*
    path:
      [
        service_perimeters,
        access_levels,
        "**.*gress_policies",
        "**.identities",
        "**.resources",
        "**.operations",
        "**.method_selectors",
        "**.sources",
        "**.restricted_services",
        "**.*access_levels",
        "**.ip_subnetworks",
        "**.regions",
        "**.conditions",
      ]
    is: unordered
    reason: The API holds these as sets and reorders them.
  - resource: [google_storage_bucket, google_storage_*_acl]
    path: [lifecycle_rule, "**.matches_*", cors.*, role_entity]
    is: unordered
    reason: Every lifecycle rule applies, and the other lists are sets.
  - resource: [google_monitoring_*, google_billing_budget]
    path:
      [
        notification_channels,
        conditions,
        "**.group_by_fields",
        selected_regions,
        "**.accepted_response_status_codes",
        threshold_rules,
        budget_filter.*,
        "**.monitoring_notification_channels",
        dashboard_json.mosaicLayout.tiles,
      ]
    is: unordered
    reason: These are sets, and tiles carry their own position.
  - resource: google_sql_database_instance
    path: [settings.database_flags, settings.ip_configuration.authorized_networks, replica_names]
    is: unordered
    reason: Flags, networks and replicas are sets.
  - resource: [google_cloud_run_*, google_cloudfunctions*]
    path:
      [
        "**.env",
        "**.volumes",
        "**.volume_mounts",
        traffic,
        "**.secret_environment_variables",
        "**.secret_volumes",
        custom_audiences,
        "**.event_filters",
      ]
    is: unordered
    reason: These go by name, and the API does not keep their order.
  - resource:
      [
        google_bigquery_dataset,
        google_*_iam_policy,
        google_*_iam_audit_config,
        google_iam_deny_policy,
        google_org_policy_policy,
        google_*organization_policy,
      ]
    path:
      [
        access,
        policy_data.bindings,
        policy_data.auditConfigs,
        "**.auditLogConfigs",
        audit_log_config,
        "**.exempted_members",
        rules,
        "*spec.rules",
        "**.denied_*",
        "**.exception_*",
        list_policy.*.values,
      ]
    is: unordered
    reason: Grants and constraints all apply, wherever they stand.
  - resource:
      [
        google_dns_*,
        google_secret_manager_secret,
        google_logging_*_sink,
        google_apigee_*,
        google_cloudbuild_trigger,
        google_identity_platform_config,
        google_artifact_registry_repository,
        google_certificate_manager_certificate,
      ]
    path:
      [
        rrdatas,
        "**.networks",
        "**.replicas",
        exclusions,
        properties.property,
        attributes,
        included_files,
        ignored_files,
        authorized_domains,
        cleanup_policies,
        "**.*_prefixes",
        managed.domains,
      ]
    is: unordered
    reason: The API holds these as sets.
  - resource:
      [
        google_sql_database_instance,
        google_cloud_run_*,
        google_compute_*url_map,
        google_container_cluster,
        google_apigee_*,
      ]
    path: [settings.database_flags, "**.env", "**.volumes", path_matcher, node_pool, properties.property, attributes]
    is: identity
    keys: [name]
    reason: An element is known by its name.
  - resource: [google_compute_*security_policy, google_compute_*firewall_policy_with_rules]
    path: [rule, rules]
    is: identity
    keys: [priority]
    reason: A rule is known by its priority.
  - resource: google_compute_*backend_service
    path: backend
    is: identity
    keys: [group]
    reason: A backend is known by its group.
  - resource: google_compute_subnetwork
    path: secondary_ip_range
    is: identity
    keys: [range_name]
    reason: A range is known by its name.
  - resource: google_*_iam_policy
    path: policy_data.bindings
    is: identity
    keys: [role]
    reason: A binding is known by its role.

  # Blocks
  - resource: google_pubsub_subscription
    path: expiration_policy
    is: presence_matters
    reason: An empty policy means never expire, and no policy means 31 days.
  - resource:
      [
        google_compute_subnetwork,
        google_compute_*health_check,
        google_compute_*backend_service,
        google_container_cluster,
        google_dns_managed_zone,
      ]
    path:
      [
        log_config,
        "*_health_check",
        cdn_policy.cache_key_policy,
        master_authorized_networks_config,
        ip_allocation_policy,
        private_visibility_config,
      ]
    is: presence_matters
    reason: The block turns a feature on, even when it is empty.
  - resource: google_pubsub_subscription
    path: [retry_policy, dead_letter_policy, push_config]
    is: optional_block
    reason: The API drops this block when nothing is set in it.
  - resource: [google_compute_backend_service, google_compute_region_backend_service]
    path: [failover_policy, iap]
    is: optional_block
    reason: The API treats a block of default values and no block alike.
  - resource: google_cloud_run_v2_service
    path: [scaling, template.scaling, binary_authorization]
    is: optional_block
    reason: Cloud Run reports zeros here when nothing is set, or leaves the block out.
  - resource: google_storage_bucket
    path: [website, encryption, logging, versioning, autoclass, hierarchical_namespace]
    is: optional_block
    reason: Cloud Storage treats a block with nothing set and no block alike.
  - resource: [google_container_cluster, google_container_node_pool]
    path: ["**.linux_node_config", "**.gcfs_config", "**.advanced_machine_features", binary_authorization]
    is: optional_block
    reason: GKE treats a block with nothing set and no block alike.
  - resource:
      [
        google_monitoring_alert_policy,
        google_cloud_scheduler_job,
        google_compute_instance,
        google_compute_*instance_template,
        google_sql_database_instance,
      ]
    path:
      [
        alert_strategy,
        documentation,
        "**.trigger",
        retry_config,
        advanced_machine_features,
        settings.insights_config,
        settings.data_cache_config,
      ]
    is: optional_block
    reason: The API treats a block with nothing set and no block alike.

  # Defaults
  - resource: google_cloud_run_*
    path: "**.resources.limits.cpu"
    is: default
    values: [1000m, "1"]
    reason: Cloud Run gives a container one CPU by default.
  - resource: google_cloud_run_*
    path: "**.resources.limits.memory"
    is: default
    values: [512Mi]
    reason: Cloud Run gives a container 512 MiB by default.
  - resource: google_cloud_run_*
    path: ['**.annotations["autoscaling.knative.dev/maxScale"]', template.scaling.max_instance_count]
    is: default
    values: ["100", 100]
    reason: Cloud Run caps a service at 100 instances by default.
  - resource: google_cloud_run_*
    path:
      ['**.annotations["run.googleapis.com/ingress"]', '**.annotations["run.googleapis.com/sandbox"]', "**.ports.name"]
    is: default
    values: [all, gvisor, http1]
    reason: Cloud Run writes out this default.
  - resource: google_pubsub_subscription
    path: retry_policy.minimum_backoff
    is: default
    values: [10s]
    reason: Pub/Sub waits at least 10 seconds before a retry by default.
  - resource: google_pubsub_subscription
    path: retry_policy.maximum_backoff
    is: default
    values: [600s]
    reason: Pub/Sub waits at most 600 seconds before a retry by default.
  - resource: google_pubsub_subscription
    path: 'push_config.attributes["x-goog-version"]'
    is: default
    values: [v1]
    reason: Pub/Sub fills in its API version.
  - resource: google_monitoring_dashboard
    path: dashboard_json.**.targetAxis
    is: default
    values: [Y1]
    reason: A data set is drawn on the first axis by default.
  - resource: google_monitoring_dashboard
    path: [dashboard_json.**.plotType, dashboard_json.**.scale, dashboard_json.**.chartOptions.mode]
    is: default
    values: [LINE, LINEAR, COLOR]
    reason: Cloud Monitoring writes out a chart's default style.
  - resource: google_monitoring_dashboard
    path: [dashboard_json.**.xPos, dashboard_json.**.yPos, dashboard_json.**.timeshiftDuration]
    is: default
    values: [0, 0s]
    reason: The API leaves out a value of zero.
  - resource: [google_monitoring_dashboard, google_monitoring_alert_policy]
    path: ["**.perSeriesAligner", "**.crossSeriesReducer"]
    is: default
    values: [ALIGN_NONE, REDUCE_NONE]
    reason: The API leaves out the choice of none.
  - resource: google_bigquery_table
    path: schema.**.mode
    is: default
    values: [NULLABLE]
    reason: A column is nullable unless it says otherwise.
  - resource: google_compute_router
    path: bgp.keepalive_interval
    is: default
    values: [20]
    reason: BGP keepalives go out every 20 seconds by default.
  - resource: google_compute_*backend_service
    path: log_config.optional_mode
    is: default
    values: [EXCLUDE_ALL_OPTIONAL]
    reason: Optional fields are left out of logs by default.
  - resource: google_compute_*
    path: "**.stack_type"
    is: default
    values: [IPV4_ONLY]
    reason: Networks carry IPv4 alone by default.
  - resource: [google_container_cluster, google_container_node_pool]
    path: '**.node_config.metadata["disable-legacy-endpoints"]'
    is: default
    values: ["true"]
    reason: GKE turns the legacy metadata endpoints off on every node.
  - resource: google_cloud_scheduler_job
    path: ['*_target.headers["User-Agent"]', '*_target.headers["Content-Type"]']
    is: default
    values: [Google-Cloud-Scheduler, application/octet-stream]
    reason: Cloud Scheduler fills in these headers.
  - resource: google_cloudfunctions2_function
    path: service_config.environment_variables.LOG_EXECUTION_ID
    is: default
    values: ["true"]
    reason: Cloud Functions sets this variable itself.

  # What servers add and own
  - resource: google_*
    path:
      [
        '**.*labels["goog-gke-*"]',
        '**.*labels["goog-k8s-*"]',
        '**.*labels["goog-dataproc-*"]',
        '**.*labels["goog-dataflow-*"]',
        '**.*labels["goog-composer-*"]',
        '**.*labels["goog-drz-*"]',
        '**.*labels["goog-managed-by"]',
        '**.*labels["goog-terraform-provisioned"]',
        '**.labels["deployment-tool"]',
      ]
    is: server_added
    reason: A Google service labels the resources that it manages.
  - resource: google_cloud_run_*
    path:
      [
        client,
        client_version,
        '**.annotations["run.googleapis.com/client-*"]',
        '**.annotations["run.googleapis.com/operation-id"]',
        '**.annotations["run.googleapis.com/*-status"]',
        '**.annotations["run.googleapis.com/urls"]',
        '**.annotations["serving.knative.dev/*"]',
        '**.annotations["client.knative.dev/*"]',
        '**.labels["client.knative.dev/nonce"]',
        '**.labels["cloud.googleapis.com/location"]',
        '**.labels["run.googleapis.com/startupProbeType"]',
      ]
    is: server_added
    reason: Cloud Run and its clients record how a revision was deployed.
  - resource: google_monitoring_dashboard
    path: [dashboard_json.name, dashboard_json.etag]
    is: server_added
    reason: Cloud Monitoring names the dashboard and each version of it.
  - resource: google_compute_subnetwork
    path: secondary_ip_range
    is: server_added
    live: ^gke-[a-z0-9-]+-(pods|services)-[0-9a-f]{8}$
    reason: GKE adds ranges for a cluster's pods and services.
  - resource: google_compute_*instance_group*
    path: named_port
    is: server_added
    live: ^port3\d{4}$
    reason: The GKE ingress controller names the node ports that it uses.
  - resource: [google_container_cluster, google_container_node_pool]
    path: "**.node_config.taint"
    is: server_added
    live: nvidia\.com/gpu|kubernetes\.io/arch|sandbox\.gke\.io/runtime
    reason: GKE taints nodes that have GPUs, Arm processors or a sandbox.
  - resource:
      [
        google_sql_user,
        google_sql_database_instance,
        google_compute_vpn_tunnel,
        google_compute_*ssl_certificate,
        google_compute_*backend_service,
      ]
    path: [password, root_password, shared_secret, private_key, iap.oauth2_client_secret]
    is: not_returned
    reason: The API never returns this secret.
  - resource: google_*
    path: ["**.projects", "**.project", "**.resources", parent, "**.*_project"]
    is: rewritten
    desired: ^(projects/)?[a-z][a-z0-9-]{4,28}[a-z0-9]$
    live: ^(projects/)?\d{6,}$
    reason: The API turns a project id into its number.
    fix: Use the project's number, from the google_project data source.
  - resource: google_*
    path:
      [
        "**.network",
        "**.secret",
        "**.secret_name",
        "**.secret_version",
        "**.*certificates",
        "**.dns_authorizations",
        "**.service_attachment",
        "**.worker_pool",
        "**.ca_pool",
      ]
    is: rewritten
    desired: "(^|/)projects/[a-z][^/]*/(?<same>.+)"
    live: '(^|/)projects/\d{6,}/(?<same>.+)'
    reason: The API puts the project's number in place of its id.
    fix: Build the name from the project's number.
  - resource: google_compute_*
    path: [image, source_image, "**.initialize_params.image", disk.source_image]
    is: rewritten
    desired: "(^|/)family/|^[a-z0-9-]+-cloud/[a-z0-9-]+$"
    live: "/global/images/(?!family/)"
    reason: Compute Engine resolves an image family to its newest image.
    fix: Name one image, or read the family with the google_compute_image data source.
  - resource: [google_container_cluster, google_container_node_pool]
    path: [node_version, version, node_pool.version]
    is: rewritten
    desired: ^(latest|-)$
    live: ^\d+\.\d+
    reason: GKE resolves the alias to a version.
  - resource: google_cloud_run_v2_*
    path: launch_stage
    is: rewritten
    desired: ^(ALPHA|BETA)$
    live: ^GA$
    reason: Cloud Run reports GA when no preview feature is in use.
    fix: Remove launch_stage.
  - resource: [google_monitoring_notification_channel, google_monitoring_uptime_check_config]
    path: [labels.auth_token, labels.password, labels.service_key, http_check.headers.*]
    is: rewritten
    desired: .
    live: ^\*{4,}
    reason: The API hides all or most of a secret.

  # Spelling
  - resource: google_bigquery_table
    path: schema.**.type
    is: synonyms
    values: [INTEGER, INT64]
    reason: BigQuery has two names for this type.
  - resource: google_bigquery_table
    path: schema.**.type
    is: synonyms
    values: [FLOAT, FLOAT64]
    reason: BigQuery has two names for this type.
  - resource: google_bigquery_table
    path: schema.**.type
    is: synonyms
    values: [BOOLEAN, BOOL]
    reason: BigQuery has two names for this type.
  - resource: google_bigquery_table
    path: schema.**.type
    is: synonyms
    values: [RECORD, STRUCT]
    reason: BigQuery has two names for this type.
  - resource: google_bigquery_table
    path: schema.**.type
    is: synonyms
    values: [NUMERIC, DECIMAL]
    reason: BigQuery has two names for this type.
  - resource: [google_bigquery_dataset, google_bigquery_dataset_access]
    path: [role, access.role]
    is: synonyms
    values: [OWNER, roles/bigquery.dataOwner]
    reason: BigQuery reports this role by its older name.
  - resource: [google_bigquery_dataset, google_bigquery_dataset_access]
    path: [role, access.role]
    is: synonyms
    values: [WRITER, roles/bigquery.dataEditor]
    reason: BigQuery reports this role by its older name.
  - resource: [google_bigquery_dataset, google_bigquery_dataset_access]
    path: [role, access.role]
    is: synonyms
    values: [READER, roles/bigquery.dataViewer]
    reason: BigQuery reports this role by its older name.
  - resource: google_compute_*
    path: ["**.protocol", "**.ip_protocol"]
    is: synonyms
    values: ["6", tcp]
    reason: TCP is protocol 6.
  - resource: google_compute_*
    path: ["**.protocol", "**.ip_protocol"]
    is: synonyms
    values: ["17", udp]
    reason: UDP is protocol 17.
  - resource: google_compute_*
    path: ["**.protocol", "**.ip_protocol"]
    is: synonyms
    values: ["1", icmp]
    reason: ICMP is protocol 1.
  - resource: google_compute_*forwarding_rule
    path: port_range
    is: synonyms
    values: ["80", 80-80]
    reason: The API writes one port as a range.
  - resource: google_compute_*forwarding_rule
    path: port_range
    is: synonyms
    values: ["443", 443-443]
    reason: The API writes one port as a range.
  - resource:
      [
        google_*_iam_binding,
        google_*_iam_member,
        google_*_iam_policy,
        google_bigquery_dataset*,
        google_cloud_identity_group*,
      ]
    path: [member, members, policy_data.bindings.members, "**.*_by_email", "*_key.id"]
    is: case_insensitive
    reason: Google lowers the case of account addresses.
  - resource: [google_bigquery_table, google_container_cluster, google_container_node_pool, google_dns_*]
    path: [schema.**.type, schema.**.mode, "**.image_type", dns_name]
    is: case_insensitive
    reason: The API stores this in a case of its own.
  - resource: [google_storage_bucket_object, google_secret_manager_*secret_version]
    path: [name, content, secret_data]
    is: exact
    reason: The bytes are the value.
  - resource: [google_compute_instance*, google_compute_region_instance_template, google_compute_project_metadata*]
    path: ['metadata["*-script*"]', 'metadata["user-data"]']
    is: exact
    reason: The guest runs these bytes as they are.
  - resource:
      [
        google_storage_bucket,
        google_compute_*url_map,
        google_compute_*health_check,
        google_monitoring_uptime_check_config,
      ]
    path:
      [
        "**.matches_prefix",
        "**.matches_suffix",
        "**.paths",
        "**.prefix_match",
        "**.full_path_match",
        "**.path_prefix_rewrite",
        "**.request_path",
      ]
    is: exact
    reason: In a path or prefix, a slash or a capital changes what matches.

  # Counts and versions
  - resource: [google_container_node_pool, google_container_cluster]
    path: [node_count, node_pool.node_count]
    is: autoscaled
    when: [autoscaling, node_pool.autoscaling]
    min: ["**.min_node_count"]
    max: ["**.max_node_count", "**.total_max_node_count"]
    reason: The cluster autoscaler moves the node count.
    fix: Leave node_count out, and use initial_node_count.
  - resource: [google_compute_instance_group_manager, google_compute_region_instance_group_manager]
    path: target_size
    is: autoscaled
    with: [google_compute_autoscaler, google_compute_region_autoscaler]
    min: [autoscaling_policy.min_replicas]
    max: [autoscaling_policy.max_replicas]
    reason: An autoscaler moves the group's size.
    fix: Leave target_size out.
  - resource: google_sql_database_instance
    path: settings.disk_size
    is: autoscaled
    when: [settings.disk_autoresize]
    max: [settings.disk_autoresize_limit]
    reason: Cloud SQL grows the disk as it fills.
    fix: Leave disk_size out while disk_autoresize is on.
  - resource: [google_bigtable_instance, google_spanner_instance]
    path: [cluster.num_nodes, num_nodes, processing_units]
    is: autoscaled
    when: [cluster.autoscaling_config, autoscaling_config]
    min: ["**.min_nodes", "**.min_processing_units"]
    max: ["**.max_nodes", "**.max_processing_units"]
    reason: The service's autoscaler moves the capacity.
  - resource: google_dataproc_cluster
    path: cluster_config.*worker_config.num_instances
    is: autoscaled
    when: [cluster_config.autoscaling_config]
    reason: The autoscaling policy moves the worker count.
  - resource: [google_container_cluster, google_container_node_pool]
    path: [version, node_version, node_pool.version]
    is: auto_upgraded
    when: [management.auto_upgrade, node_pool.management.auto_upgrade, release_channel.channel]
    reason: GKE upgrades nodes by itself.
    fix: Leave the version out while automatic upgrades are on.
  - resource: google_sql_database_instance
    path: maintenance_version
    is: auto_upgraded
    when: [database_version]
    reason: Cloud SQL applies maintenance releases by itself.

  # Attributes that two resources write
  - resource: google_project_iam_binding
    path: members
    is: shared
    with: [google_project_iam_binding, google_project_iam_member]
    same: [project, role]
    reason: A binding sets all members of its role, and removes those that others add.
    fix: Keep one binding for the role, or use only iam_member resources.
  - resource: google_folder_iam_binding
    path: members
    is: shared
    with: [google_folder_iam_binding, google_folder_iam_member]
    same: [folder, role]
    reason: A binding sets all members of its role, and removes those that others add.
  - resource: google_organization_iam_binding
    path: members
    is: shared
    with: [google_organization_iam_binding, google_organization_iam_member]
    same: [org_id, role]
    reason: A binding sets all members of its role, and removes those that others add.
  - resource: google_storage_bucket_iam_binding
    path: members
    is: shared
    with: [google_storage_bucket_iam_binding, google_storage_bucket_iam_member]
    same: [bucket, role]
    reason: A binding sets all members of its role, and removes those that others add.
  - resource: google_service_account_iam_binding
    path: members
    is: shared
    with: [google_service_account_iam_binding, google_service_account_iam_member]
    same: [service_account_id, role]
    reason: A binding sets all members of its role, and removes those that others add.
  - resource: google_*_iam_binding
    path: members
    is: shared
    with: [google_*_iam_binding]
    same: [id]
    reason: Two bindings for one role overwrite each other.
  - resource: google_project_iam_policy
    path: policy_data
    is: shared
    with: [google_project_iam_binding, google_project_iam_member]
    same: [project]
    reason: The policy sets every binding, and removes those that others add.
  - resource: google_bigquery_dataset
    path: access
    is: shared
    with: [google_bigquery_dataset_access, google_bigquery_dataset_iam_member, google_bigquery_dataset_iam_binding]
    same: [dataset_id]
    reason: The inline list removes the grants that standalone resources add.
  - resource: google_access_context_manager_service_perimeter
    path: [status.resources, status.*gress_policies, spec.resources]
    is: shared
    with:
      [
        google_access_context_manager_service_perimeter_resource,
        google_access_context_manager_service_perimeter_ingress_policy,
        google_access_context_manager_service_perimeter_egress_policy,
        google_access_context_manager_service_perimeter_dry_run_resource,
      ]
    reason: The inline list removes what standalone resources add.
  - resource: [google_compute_instance, google_compute_security_policy, google_compute_instance_group]
    path: [attached_disk, rule, named_port, instances]
    is: shared
    with:
      [
        google_compute_attached_disk,
        google_compute_security_policy_rule,
        google_compute_instance_group_named_port,
        google_compute_instance_group_membership,
      ]
    reason: The inline list removes what standalone resources add.

  # Protection and secrets
  - resource:
      [
        google_access_context_manager_*,
        google_org_policy_*,
        google_*organization_policy,
        google_compute_*security_policy*,
        google_compute_route,
        google_compute_network_peering,
        google_service_account*,
        google_iap_*,
        google_binary_authorization_*,
        google_sql_user,
      ]
    path: ""
    is: protected
    reason: The resource governs access or exposure.
  - resource: google_*
    path:
      [
        '**.metadata["ssh-keys"]',
        '**.metadata["*oslogin*"]',
        '**.metadata["serial-port-enable"]',
        '**.metadata["block-project-ssh-keys"]',
        "**.ipv4_enabled",
        "**.enable_private_*",
        "**.shielded_instance_config",
        uniform_bucket_level_access,
        iap,
        access,
        can_ip_forward,
        invoker_iam_disabled,
        soft_delete_policy,
        dnssec_config,
      ]
    is: protected
    reason: It governs access, exposure or recovery.
  - resource:
      [google_cloud_scheduler_job, google_monitoring_uptime_check_config, google_monitoring_notification_channel]
    path: ["*_target.headers.Authorization", http_check.headers, labels.url, sensitive_labels]
    is: secret
    reason: Headers and webhook addresses carry credentials.
