facts:
  # Order
  - resource: [aws_cloudfront_distribution, aws_cloudfront_multitenant_distribution]
    path: [ordered_cache_behavior, cache_behavior, origin_group.member]
    is: ordered
    reason: CloudFront takes the first behavior that matches, and the first origin of a group is the primary.
  - resource: [aws_lambda_function, aws_appsync_resolver]
    path: [layers, pipeline_config.functions]
    is: ordered
    reason: Later layers overwrite earlier ones, and pipeline functions run in turn.
  - resource: [aws_autoscaling_group, aws_eks_node_group]
    path: [termination_policies, "**.launch_template.override", instance_types]
    is: ordered
    reason: Policies and instance types are tried in the order given.
  - resource: aws_sfn_state_machine
    path: [definition.**.Retry, definition.**.Catch, definition.**.Branches]
    is: ordered
    reason: The first retrier or catcher that matches wins, and branches give their results by position.
  - resource: aws_cloudwatch_dashboard
    path: dashboard_body.**.metrics
    is: ordered
    reason: A metric is a positional list, and may repeat parts of the one before it.
  - resource: [aws_cloudwatch_event_rule, aws_sns_topic_subscription, aws_pipes_pipe, aws_lambda_event_source_mapping]
    path: "**.numeric"
    is: ordered
    reason: A numeric match pairs each operator with the number after it.
  - resource: [aws_vpc_dhcp_options, aws_db_instance, aws_directory_service_conditional_forwarder]
    path: [ntp_servers, domain_dns_ips, dns_ips]
    is: ordered
    reason: Servers are tried in order.
  - resource: [aws_glue_*, aws_cloudwatch_log_delivery, aws_cloudwatch_log_transformer]
    path:
      [
        partition_values,
        partition_index.keys,
        classifiers,
        "**.header",
        "**.sort_columns",
        record_fields,
        transformer_config,
      ]
    is: ordered
    reason: Columns, classifiers and transformers go by position.
  - resource: [aws_ssmcontacts_rotation, aws_gamelift_game_session_queue]
    path: [contact_ids, destinations]
    is: ordered
    reason: The order decides whose turn comes first.
  - resource: [aws_ssm_document, aws_imagebuilder_*_recipe, aws_emr_cluster]
    path: [content.mainSteps, "**.runCommand", component, bootstrap_action]
    is: ordered
    reason: Steps run one after another.
  - resource: [aws_network_interface, aws_elasticache_*]
    path: [private_ip_list, ipv6_address_list, preferred_availability_zones, preferred_cache_cluster_azs]
    is: ordered
    reason: The first entry is the primary, and the rest go by position.
  - resource: [aws_ecs_service, aws_codepipeline]
    path: [ordered_placement_strategy, stage.action.input_artifacts]
    is: ordered
    reason: The first entry takes precedence.
  - resource:
      [
        aws_security_group,
        aws_default_security_group,
        aws_security_group_rule,
        aws_network_acl,
        aws_default_network_acl,
      ]
    path: [ingress, egress, "**.prefix_list_ids"]
    is: unordered
    reason: Security group rules all apply, and network ACL rules go by their numbers.
  - resource: [aws_route_table, aws_default_route_table]
    path: [route, propagating_vgws]
    is: unordered
    reason: The most specific route wins, wherever it stands.
  - resource: [aws_wafv2_web_acl, aws_wafv2_rule_group, aws_waf_web_acl, aws_wafregional_web_acl]
    path: [rule, rules, rule_json, rules_json, "**.text_transformation", "**.TextTransformations"]
    is: unordered
    reason: Each has a priority field that decides when it runs.
  - resource: aws_wafv2_*
    path:
      [
        addresses,
        regular_expression,
        token_domains,
        "**.country_codes",
        "**.asn_list",
        "**.included_*",
        "**.excluded_*",
        "**.rule_action_override",
        "**.and_statement.statement",
        "**.or_statement.statement",
      ]
    is: unordered
    reason: WAF matches against the entries as a set.
  - resource:
      [
        aws_s3_bucket,
        aws_s3_bucket_lifecycle_configuration,
        aws_s3_bucket_replication_configuration,
        aws_s3_bucket_server_side_encryption_configuration,
      ]
    path: [rule, lifecycle_rule, replication_configuration.rules, "**.transition", "**.noncurrent_version_transition"]
    is: unordered
    reason: S3 weighs all rules together, or by their priority field.
  - resource: [aws_s3_bucket, aws_s3_bucket_acl, aws_s3_bucket_notification, aws_s3_bucket_cors_configuration]
    path: [grant, "**.grant", lambda_function, queue, topic, "**.expose_headers"]
    is: unordered
    reason: Grants, notifications and headers are sets.
  - resource:
      [
        aws_backup_plan,
        aws_backup_selection,
        aws_ecr_replication_configuration,
        aws_ecr_registry_scanning_configuration,
      ]
    path: [rule, rule.copy_action, resources, not_resources, selection_tag, "**.destination", "**.repository_filter"]
    is: unordered
    reason: Every entry applies, wherever it stands.
  - resource: [aws_ecr_lifecycle_policy, aws_ecr_repository_creation_template]
    path: [policy.rules, lifecycle_policy.rules, "**.tagPrefixList", "**.tagPatternList"]
    is: unordered
    reason: Rules go by rulePriority, and tag lists are sets.
  - resource: aws_ecs_task_definition
    path:
      [
        container_definitions,
        volume,
        container_definitions.environment,
        container_definitions.secrets,
        container_definitions.portMappings,
        container_definitions.mountPoints,
        container_definitions.volumesFrom,
        container_definitions.ulimits,
        container_definitions.dependsOn,
        container_definitions.systemControls,
        "**.secretOptions",
        "**.capabilities.*",
      ]
    is: unordered
    reason: ECS finds these by name, and does not keep their order.
  - resource: aws_batch_job_definition
    path: ["**.environment", "**.secrets", "**.resourceRequirements", "**.mountPoints", "**.volumes", "**.ulimits"]
    is: unordered
    reason: Batch finds these by name, and does not keep their order.
  - resource: [aws_cloudwatch_event_rule, aws_sns_topic_subscription, aws_pipes_pipe, aws_lambda_event_source_mapping]
    path: [event_pattern.**, filter_policy.**, "**.filter.pattern.**"]
    is: unordered
    reason: A pattern matches any one of the listed values.
  - resource: aws_sfn_state_machine
    path: [definition.**.ErrorEquals, definition.**.And, definition.**.Or]
    is: unordered
    reason: Error names and joined conditions are sets.
  - resource: aws_cloudfront_*
    path:
      [
        origin,
        custom_error_response,
        "**.trusted_key_groups",
        "**.trusted_signers",
        "**.query_string_cache_keys",
        "**.items",
        "**.custom_header",
        aliases,
      ]
    is: unordered
    reason: CloudFront returns these sets in an order of its own.
  - resource: [aws_cloudtrail, aws_cloudtrail_event_data_store]
    path:
      [
        event_selector,
        advanced_event_selector,
        insight_selector,
        "**.data_resource",
        "**.field_selector",
        "**.values",
        "**.*equals",
        "**.*starts_with",
        "**.*ends_with",
      ]
    is: unordered
    reason: An event is logged if any selector matches it.
  - resource:
      [
        aws_ssm_association,
        aws_ssm_maintenance_window_*,
        aws_ssm_patch_baseline,
        aws_budgets_budget,
        aws_ce_*,
        aws_resourcegroups_group,
        aws_guardduty_filter,
        aws_accessanalyzer_archive_rule,
      ]
    path:
      [
        targets,
        "**.values",
        "**.patch_filter",
        cost_filter,
        notification,
        monitor_arn_list,
        "**.*equals",
        "**.eq",
        "**.neq",
        "**.TagFilters",
        "**.ResourceTypeFilters",
      ]
    is: unordered
    reason: Filters and their values are sets.
  - resource: [aws_lb_listener, aws_lb_listener_rule, aws_alb_listener, aws_alb_listener_rule]
    path: [condition, "**.values", "**.forward.target_group"]
    is: unordered
    reason: All conditions must hold, and target groups go by weight.
  - resource: aws_dynamodb_table
    path: [attribute, global_secondary_index, local_secondary_index, replica, "**.non_key_attributes"]
    is: unordered
    reason: Attributes, indexes and replicas go by name.
  - resource: [aws_iam_*, aws_cognito_*]
    path:
      [
        thumbprint_list,
        client_id_list,
        managed_policy_arns,
        inline_policy,
        users,
        schema,
        "**.*_attributes",
        explicit_auth_flows,
        supported_identity_providers,
        callback_urls,
        "**.recovery_mechanism",
      ]
    is: unordered
    reason: The API holds these as sets.
  - resource: [aws_route53_record, aws_route53_zone, aws_route53_resolver_*]
    path: [records, vpc, ip_address, target_ip]
    is: unordered
    reason: Route 53 answers with these in no fixed order.
  - resource:
      [
        aws_api_gateway_rest_api,
        aws_apigatewayv2_api,
        aws_lambda_function_url,
        aws_grafana_workspace*,
        aws_config_configuration_aggregator,
      ]
    path:
      [
        binary_media_types,
        "**.allow_*",
        "**.expose_headers",
        data_sources,
        authentication_providers,
        notification_destinations,
        "*_role_values",
        "**.regions",
      ]
    is: unordered
    reason: The API holds these as sets.
  - resource: aws_*
    path:
      [
        "*cloudwatch_logs_exports",
        enabled_cluster_log_types,
        enabled_metrics,
        "**.subnets",
        "**.*_actions",
        guardrail_policy_arns,
        log_group_names,
        suppression_options.suppressed_reasons,
      ]
    is: unordered
    reason: The API holds these as sets.
  - resource: [aws_*_parameter_group, aws_db_option_group, aws_elastic_beanstalk_*, aws_dms_replication_task]
    path: [parameter, option, option.option_settings, setting, replication_task_settings.Logging.LogComponents]
    is: unordered
    reason: Settings go by name.
  - resource: [aws_lakeformation_*, aws_opensearchserverless_*, aws_networkfirewall_firewall_policy]
    path: [permissions_with_grant_option, policy.Rules, policy.Rules.*, policy.Principal, "**.*_rule_group_reference"]
    is: unordered
    reason: Grants are sets, and rule groups go by their priority field.
  - resource:
      [
        aws_*_parameter_group,
        aws_ecs_task_definition,
        aws_batch_job_definition,
        aws_dynamodb_table,
        aws_wafv2_web_acl,
        aws_wafv2_rule_group,
      ]
    path: [parameter, container_definitions, "**.environment", "**.secrets", attribute, global_secondary_index, rule]
    is: identity
    keys: [name]
    reason: An element is known by its name.
  - resource:
      [
        aws_s3_bucket,
        aws_s3_bucket_lifecycle_configuration,
        aws_s3_bucket_replication_configuration,
        aws_dms_replication_task,
      ]
    path: [rule, lifecycle_rule, "**.LogComponents"]
    is: identity
    keys: [id]
    reason: An element is known by its id.
  - resource: aws_cloudfront_distribution
    path: origin
    is: identity
    keys: [origin_id]
    reason: An origin is known by its id.
  - resource: aws_cloudfront_distribution
    path: ordered_cache_behavior
    is: identity
    keys: [path_pattern]
    reason: A behavior is known by its path pattern.
  - resource: aws_autoscaling_group
    path: tag
    is: identity
    keys: [key]
    reason: A tag is known by its key.
  - resource: aws_elastic_beanstalk_*
    path: setting
    is: identity
    keys: [namespace, name]
    reason: A setting is known by its namespace and name.
  - resource: [aws_network_acl, aws_default_network_acl]
    path: [ingress, egress]
    is: identity
    keys: [rule_no]
    reason: A rule is known by its number.

  # Blocks
  - resource: aws_wafv2_*
    path:
      [
        "**.field_to_match.*",
        redacted_fields,
        redacted_fields.*,
        "**.action_to_use.*",
        "**.custom_key.*",
        "**.managed_rule_group_configs.*",
      ]
    is: presence_matters
    reason: The empty block names what WAF inspects or does.
  - resource: [aws_s3_bucket_logging, aws_appmesh_*, aws_autoscaling_group, aws_instance, aws_launch_template]
    path: [target_object_key_format.*, "**.subject_alternative_names", warm_pool, instance_market_options]
    is: presence_matters
    reason: The block turns a feature on, even when it is empty.
  - resource: [aws_s3_bucket_lifecycle_configuration, aws_s3_bucket_replication_configuration]
    path: rule.filter
    is: optional_block
    reason: An empty filter selects every object, as no filter does.
  - resource:
      [aws_lambda_function, aws_lambda_event_source_mapping, aws_lambda_function_event_invoke_config, aws_lambda_alias]
    path: [vpc_config, dead_letter_config, image_config, destination_config, routing_config, filter_criteria]
    is: optional_block
    reason: Lambda drops this block when nothing is set in it.
  - resource: aws_launch_template
    path: [placement, credit_specification, cpu_options, license_specification, capacity_reservation_specification]
    is: optional_block
    reason: EC2 stores nothing for a block with no values.
  - resource: [aws_ecs_cluster, aws_codebuild_project, aws_glue_*, aws_cognito_user_pool]
    path: [configuration, cache, logs_config, lambda_config, notification_property, "**.skewed_info"]
    is: optional_block
    reason: The API treats an empty block and no block alike.

  # Defaults
  - resource: aws_ecs_task_definition
    path: container_definitions.essential
    is: default
    values: [true]
    reason: A container is essential unless it says otherwise.
  - resource: [aws_ecs_task_definition, aws_batch_job_definition]
    path:
      [container_definitions.cpu, "**.mountPoints.readOnly", "**.volumesFrom.readOnly", "**.healthCheck.startPeriod"]
    is: default
    values: [0, false]
    reason: The API writes out zero or false for a setting left out.
  - resource: aws_ecs_task_definition
    path: container_definitions.portMappings.protocol
    is: default
    values: [tcp]
    reason: Ports are TCP unless they say otherwise.
  - resource: aws_ecs_task_definition
    path: container_definitions.healthCheck.interval
    is: default
    values: [30]
    reason: ECS checks health every 30 seconds by default.
  - resource: aws_ecs_task_definition
    path: container_definitions.healthCheck.timeout
    is: default
    values: [5]
    reason: ECS waits 5 seconds for a health check by default.
  - resource: aws_ecs_task_definition
    path: container_definitions.healthCheck.retries
    is: default
    values: [3]
    reason: ECS tries a health check 3 times by default.
  - resource: aws_batch_job_definition
    path: ["**.fargatePlatformConfiguration.platformVersion", "**.networkConfiguration.assignPublicIp"]
    is: default
    values: [LATEST, DISABLED]
    reason: Batch fills in these Fargate settings.
  - resource: aws_ecs_service
    path: [propagate_tags, availability_zone_rebalancing, deployment_controller.type]
    is: default
    values: [NONE, DISABLED, ECS]
    reason: ECS reports this when nothing was chosen.
  - resource: [aws_s3_bucket, aws_s3_bucket_server_side_encryption_configuration]
    path: "**.apply_server_side_encryption_by_default.sse_algorithm"
    is: default
    values: [AES256]
    reason: S3 encrypts every bucket with its own keys unless told otherwise.
  - resource: aws_*
    path: [policy.Version, "*_policy.Version", access_policies.Version]
    is: default
    values: ["2008-10-17"]
    reason: AWS gives a policy with no version the oldest one.
  - resource: [aws_sns_topic, aws_sns_topic_subscription]
    path: [delivery_policy.**.disableSubscriptionOverrides, delivery_policy.guaranteed]
    is: default
    values: [false]
    reason: SNS writes out this switch when the policy leaves it out.
  - resource: aws_cloudwatch_metric_alarm
    path: treat_missing_data
    is: default
    values: [missing]
    reason: An alarm treats missing data as missing by default.
  - resource: aws_cloudfront_distribution
    path: origin.custom_origin_config.origin_read_timeout
    is: default
    values: [30]
    reason: CloudFront waits 30 seconds for an origin by default.
  - resource: aws_cloudfront_distribution
    path: origin.custom_origin_config.origin_keepalive_timeout
    is: default
    values: [5]
    reason: CloudFront keeps connections for 5 seconds by default.
  - resource: aws_cognito_user_pool
    path: schema.string_attribute_constraints.max_length
    is: default
    values: ["2048"]
    reason: Cognito gives a string attribute its longest length.
  - resource: aws_cognito_identity_provider
    path: attribute_mapping.username
    is: default
    values: [sub, id, user_id]
    reason: Cognito maps the user name to the provider's subject.
  - resource: aws_kinesis_firehose_delivery_stream
    path: "**.custom_time_zone"
    is: default
    values: [UTC]
    reason: Firehose dates its prefixes in UTC by default.
  - resource: [aws_opensearch_domain, aws_elasticsearch_domain]
    path: 'advanced_options["rest.action.multi.allow_explicit_index"]'
    is: default
    values: ["true"]
    reason: The service writes out this option with its default.
  - resource: [aws_opensearch_domain, aws_elasticsearch_domain]
    path: advanced_options.override_main_response_version
    is: default
    values: ["false"]
    reason: The service writes out this option with its default.
  - resource: aws_glue_job
    path: 'default_arguments["--job-language"]'
    is: default
    values: [python]
    reason: Glue runs Python unless told otherwise.

  # What servers add and own
  - resource: aws_ecs_task_definition
    path: container_definitions.portMappings.hostPort
    is: server_added
    reason: ECS fills in the host port, and a registered revision cannot be edited.
  - resource: aws_autoscaling_group
    path: tag
    is: server_added
    live: ^AmazonECSManaged$
    reason: ECS tags the group behind a capacity provider.
    fix: Add the AmazonECSManaged tag to the group in the code.
  - resource: aws_*
    path:
      [
        'tags["aws:*"]',
        'tags["elasticbeanstalk:*"]',
        'tags["eks:*"]',
        tags.AmazonECSManaged,
        'tags["dlm:managed"]',
        tags.QSConfig*,
        'volume_tags["aws:*"]',
      ]
    is: server_added
    reason: An AWS service tags the resources that it manages.
    fix: List the key under ignore_tags in the provider block.
  - resource: [aws_subnet, aws_vpc]
    path: 'tags["kubernetes.io/cluster/*"]'
    is: server_added
    live: ^shared$
    reason: EKS tags the network that a cluster is created in.
    fix: Add the tag to the code, or list its prefix under ignore_tags in the provider block.
  - resource: [aws_glue_catalog_table, aws_glue_partition]
    path:
      [
        "**.parameters.transient_lastDdlTime",
        "**.parameters.UPDATED_BY_CRAWLER",
        "**.parameters.CrawlerSchema*",
        "**.parameters.averageRecordSize",
        "**.parameters.objectCount",
        "**.parameters.recordCount",
        "**.parameters.sizeKey",
        "**.parameters.numFiles",
        "**.parameters.numRows",
        "**.parameters.totalSize",
        "**.parameters.*metadata_location",
        '**.columns.parameters["iceberg.field.*"]',
      ]
    is: server_added
    reason: Crawlers and query engines keep statistics and pointers here.
  - resource: aws_cognito_identity_provider
    path:
      [
        provider_details.ActiveEncryptionCertificate,
        provider_details.attributes_url_add_attributes,
        provider_details.SLORedirectBindingURI,
        provider_details.SSORedirectBindingURI,
      ]
    is: server_added
    reason: Cognito derives this from the provider's metadata.
  - resource: aws_cognito_identity_provider
    path: [provider_details.*_url, provider_details.oidc_issuer]
    is: server_added
    live: ^https://(accounts\.google\.com|(www|people|oauth2)\.googleapis\.com|(www|graph)\.facebook\.com|appleid\.apple\.com|(www|api)\.amazon\.com)(/|$)
    reason: Cognito fills in the endpoints of the social providers that it knows.
  - resource: [aws_dms_replication_task, aws_dms_replication_config]
    path: ["*_settings.Logging.CloudWatchLogGroup", "*_settings.Logging.CloudWatchLogStream"]
    is: server_added
    reason: DMS names the task's log group and stream itself.
  - resource: [aws_sns_topic_policy, aws_sns_topic, aws_sqs_queue_policy, aws_sqs_queue]
    path: policy.Id
    is: server_added
    live: ^__default_policy_ID$|/SQSDefaultPolicy$
    reason: The service names a policy that has no id.
  - resource:
      [
        aws_db_parameter_group,
        aws_rds_cluster_parameter_group,
        aws_docdb_cluster_parameter_group,
        aws_neptune_*parameter_group,
      ]
    path: parameter.apply_method
    is: server_owned
    reason: It only says when a new value takes effect, and the API reports a method of its own.
    fix: Set apply_method to the value that the API reports.
  - resource: [aws_instance, aws_spot_instance_request]
    path: security_groups
    is: not_returned
    desired: '\bsg-[0-9a-f]+'
    reason: In a VPC the provider reads group ids back into vpc_security_group_ids.
    fix: Put the group ids in vpc_security_group_ids instead of security_groups.
  - resource:
      [
        aws_db_instance,
        aws_rds_cluster,
        aws_docdb_cluster,
        aws_redshift_cluster,
        aws_elasticache_replication_group,
        aws_mq_broker,
        aws_dms_endpoint,
        aws_directory_service_directory,
      ]
    path: [password, master_password, auth_token, user.password]
    is: not_returned
    reason: The API never returns passwords.
  - resource:
      [
        aws_ebs_volume,
        aws_ebs_snapshot_copy,
        aws_instance,
        aws_db_instance,
        aws_rds_cluster,
        aws_docdb_cluster,
        aws_efs_file_system,
        aws_ecr_repository,
        aws_opensearch_domain,
        aws_elasticsearch_domain,
      ]
    path: ["**.kms_key_id", "**.kms_key"]
    is: rewritten
    desired: "(^|:)alias/"
    live: ":key/"
    reason: The API resolves a key alias to the key, which is then fixed for good.
    fix: Use the key's ARN instead of its alias.
  - resource: aws_instance
    path: ami
    is: rewritten
    desired: "^resolve:ssm:"
    live: ^ami-
    reason: EC2 resolves the parameter to an image id.
    fix: Read the parameter with the aws_ssm_parameter data source.
  - resource: [aws_instance, aws_eks_node_group]
    path: "**.launch_template.version"
    is: rewritten
    desired: ^\$(Latest|Default)$
    live: ^\d+$
    reason: The API resolves the alias to a version number.
    fix: Use the launch template's latest_version or default_version attribute.
  - resource: aws_ecs_service
    path: platform_version
    is: rewritten
    desired: ^LATEST$
    live: ^1\.4\.0$
    reason: ECS resolves LATEST to a platform version.
  - resource: [aws_elasticache_cluster, aws_elasticache_replication_group]
    path: engine_version
    is: rewritten
    desired: ^6\.x$
    live: ^6\.\d+
    reason: ElastiCache reports the minor version that it chose.
  - resource: aws_codepipeline
    path: stage.action.configuration.OAuthToken
    is: rewritten
    desired: .
    live: ^\*+$
    reason: The API hides the token.

  # Spelling
  - resource: [aws_*security_group*, aws_*network_acl*]
    path: [protocol, ip_protocol, "*gress.protocol"]
    is: synonyms
    values: ["-1", all]
    reason: Both mean every protocol.
  - resource: [aws_*security_group*, aws_*network_acl*]
    path: [protocol, ip_protocol, "*gress.protocol"]
    is: synonyms
    values: ["6", tcp]
    reason: TCP is protocol 6.
  - resource: [aws_*security_group*, aws_*network_acl*]
    path: [protocol, ip_protocol, "*gress.protocol"]
    is: synonyms
    values: ["17", udp]
    reason: UDP is protocol 17.
  - resource: [aws_*security_group*, aws_*network_acl*]
    path: [protocol, ip_protocol, "*gress.protocol"]
    is: synonyms
    values: ["1", icmp]
    reason: ICMP is protocol 1.
  - resource: [aws_*security_group*, aws_*network_acl*]
    path: [protocol, ip_protocol, "*gress.protocol"]
    is: synonyms
    values: ["58", icmpv6]
    reason: ICMPv6 is protocol 58.
  - resource: [aws_route53_record, aws_route53_zone, aws_acm_certificate]
    path: [name, alias.name, subject_alternative_names]
    is: case_insensitive
    reason: DNS names ignore case.
  - resource: [aws_db_*, aws_rds_*, aws_docdb_*, aws_neptune_*, aws_redshift_*, aws_elasticache_*, aws_dms_*]
    path:
      [
        identifier,
        "*_identifier",
        "*_window",
        "*_group_name",
        replication_group_id,
        cluster_id,
        endpoint_id,
        engine,
        parameter.name,
      ]
    is: case_insensitive
    reason: The service stores identifiers and windows in lower case.
  - resource:
      [
        aws_db_subnet_group,
        aws_*_parameter_group,
        aws_elasticache_subnet_group,
        aws_glue_catalog_*,
        aws_athena_database,
      ]
    path: [name, database_name, "**.columns.name", "**.columns.type", partition_keys.name, partition_keys.type]
    is: case_insensitive
    reason: The service stores these names in lower case.
  - resource: [aws_wafv2_*, aws_mq_broker, aws_iam_openid_connect_provider]
    path: ["**.single_header.name", "**.single_query_argument.name", engine_type, thumbprint_list]
    is: case_insensitive
    reason: Header names, engine names and hex digits ignore case.
  - resource: [aws_ses_receipt_rule, aws_*network_acl*, aws_dms_*, aws_sagemaker_user_profile]
    path: [recipients, "*gress.action", rule_action, replication_*_id, user_profile_name]
    is: case_insensitive
    reason: The service stores these in lower case.
  - resource: [aws_ssm_parameter, aws_secretsmanager_secret_version]
    path: [value, insecure_value, secret_string, secret_binary]
    is: exact
    reason: Programs read the stored bytes as they are.
  - resource: [aws_s3_object, aws_s3_bucket_object, aws_s3_object_copy]
    path: [key, content]
    is: exact
    reason: An object's key and content are taken byte for byte.
  - resource: aws_s3_bucket*
    path: ["**.prefix", "**.*_prefix", "**.filter_suffix"]
    is: exact
    reason: In an S3 prefix, a slash or a capital changes which objects are meant.
  - resource: [aws_lb_*, aws_alb_*, aws_cloudfront_distribution, aws_apigatewayv2_route, aws_route53_health_check]
    path:
      [
        health_check.path,
        "**.path_pattern",
        "**.redirect.path",
        default_root_object,
        route_key,
        resource_path,
        search_string,
      ]
    is: exact
    reason: In a URL path, a slash or a capital changes what matches.
  - resource: [aws_wafv2_*, aws_cloudwatch_log_metric_filter, aws_cloudwatch_log_subscription_filter]
    path: ["**.search_string", "**.regex_string", pattern, filter_pattern]
    is: exact
    reason: The text is matched byte for byte.
  - resource: [aws_codebuild_project, aws_amplify_app, aws_amplify_branch, aws_api_gateway_stage]
    path: [environment.environment_variable.value, environment_variables, variables]
    is: exact
    reason: Programs read these values as they are.
  - resource: [aws_iam_role, aws_iam_user, aws_iam_group, aws_iam_policy]
    path: path
    is: exact
    reason: The path is part of the ARN that policies match.

  # Counts and versions
  - resource: aws_autoscaling_group
    path: desired_capacity
    is: autoscaled
    with: [aws_autoscaling_policy, aws_autoscaling_schedule, aws_ecs_capacity_provider]
    min: [min_size]
    max: [max_size]
    reason: Scaling policies, schedules and cluster autoscalers move the desired capacity.
    fix: Leave desired_capacity out, so that only the bounds are managed.
  - resource: aws_eks_node_group
    path: scaling_config.desired_size
    is: autoscaled
    min: [scaling_config.min_size]
    max: [scaling_config.max_size]
    reason: The cluster autoscaler moves the desired size.
  - resource: aws_ecs_service
    path: desired_count
    is: autoscaled
    with: [aws_appautoscaling_target]
    min: [min_capacity]
    max: [max_capacity]
    reason: Application Auto Scaling moves the task count.
  - resource: aws_dynamodb_table
    path: [read_capacity, write_capacity, global_secondary_index.read_capacity, global_secondary_index.write_capacity]
    is: autoscaled
    with: [aws_appautoscaling_target]
    min: [min_capacity]
    max: [max_capacity]
    reason: Application Auto Scaling moves provisioned capacity.
  - resource: [aws_lambda_provisioned_concurrency_config, aws_elasticache_replication_group, aws_spot_fleet_request]
    path: [provisioned_concurrent_executions, num_node_groups, replicas_per_node_group, target_capacity]
    is: autoscaled
    with: [aws_appautoscaling_target]
    min: [min_capacity]
    max: [max_capacity]
    reason: Application Auto Scaling can move this count.
  - resource: aws_db_instance
    path: allocated_storage
    is: autoscaled
    when: [max_allocated_storage]
    max: [max_allocated_storage]
    reason: Storage autoscaling grows the volume up to its limit.
  - resource: aws_batch_compute_environment
    path: compute_resources.desired_vcpus
    is: autoscaled
    when: [compute_resources.max_vcpus]
    min: [compute_resources.min_vcpus]
    max: [compute_resources.max_vcpus]
    reason: Batch moves the vCPU count with its queues.
    fix: Leave desired_vcpus out.
  - resource: [aws_emr_instance_group, aws_emr_cluster]
    path: [instance_count, core_instance_group.instance_count]
    is: autoscaled
    when: [autoscaling_policy, core_instance_group.autoscaling_policy]
    with: [aws_emr_managed_scaling_policy]
    reason: EMR scaling moves the instance count.
  - resource:
      [
        aws_db_instance,
        aws_rds_cluster,
        aws_rds_cluster_instance,
        aws_docdb_cluster_instance,
        aws_neptune_cluster_instance,
        aws_mq_broker,
        aws_dms_replication_instance,
        aws_elasticache_*,
        aws_memorydb_cluster,
      ]
    path: engine_version
    is: auto_upgraded
    when: [auto_minor_version_upgrade]
    reason: AWS applies minor versions in the maintenance window.
    fix: Give only the major version, or turn auto_minor_version_upgrade off.
  - resource: [aws_lambda_function, aws_lambda_layer_version, aws_s3_object, aws_s3_bucket_object]
    path: [source_code_hash, code_sha256, source_hash]
    is: rebuilt
    reason: An archive that is built again holds new file times, so its hash differs.
    fix: Build the archive reproducibly, with fixed file times, order and modes.

  # Attributes that two resources write
  - resource: [aws_security_group, aws_default_security_group]
    path: [ingress, egress]
    is: shared
    with: [aws_security_group_rule, aws_vpc_security_group_ingress_rule, aws_vpc_security_group_egress_rule]
    reason: Inline rules remove the rules that standalone resources add.
    fix: Move the inline rules into standalone rule resources.
  - resource: [aws_route_table, aws_default_route_table]
    path: [route, propagating_vgws]
    is: shared
    with: [aws_route, aws_vpn_gateway_route_propagation]
    reason: Inline routes remove the routes that standalone resources add.
    fix: Move the inline routes into aws_route resources.
  - resource: [aws_network_acl, aws_default_network_acl]
    path: [ingress, egress, subnet_ids]
    is: shared
    with: [aws_network_acl_rule, aws_network_acl_association]
    reason: Inline entries remove those that standalone resources add.
  - resource: aws_iam_role
    path: [managed_policy_arns, inline_policy]
    is: shared
    with: [aws_iam_role_policy_attachment, aws_iam_policy_attachment, aws_iam_role_policy]
    reason: The role's own list removes policies that other resources attach.
    fix: Attach every policy through standalone resources.
  - resource: aws_iam_policy_attachment
    path: [roles, users, groups]
    is: shared
    with:
      [
        aws_iam_policy_attachment,
        aws_iam_role_policy_attachment,
        aws_iam_user_policy_attachment,
        aws_iam_group_policy_attachment,
      ]
    same: [policy_arn]
    reason: It claims every attachment of the policy in the account.
    fix: Use aws_iam_role_policy_attachment, or its user or group form.
  - resource: aws_autoscaling_group
    path: [load_balancers, target_group_arns, traffic_source, tag]
    is: shared
    with: [aws_autoscaling_attachment, aws_autoscaling_traffic_source_attachment, aws_autoscaling_group_tag]
    reason: The group's own list removes what standalone resources attach.
  - resource: [aws_instance, aws_network_interface, aws_elb]
    path: [ebs_block_device, vpc_security_group_ids, security_groups, instances]
    is: shared
    with: [aws_volume_attachment, aws_network_interface_sg_attachment, aws_elb_attachment]
    reason: The inline list removes what standalone resources attach.
  - resource: [aws_instance, aws_vpc, aws_subnet, aws_route_table, aws_security_group, aws_ec2_transit_gateway*]
    path: tags
    is: shared
    with: [aws_ec2_tag]
    reason: The resource's own tags remove those that aws_ec2_tag adds.
  - resource: [aws_route53_zone, aws_vpc_endpoint, aws_ec2_managed_prefix_list, aws_dynamodb_table]
    path: [vpc, route_table_ids, subnet_ids, security_group_ids, entry, replica]
    is: shared
    with:
      [
        aws_route53_zone_association,
        aws_vpc_endpoint_route_table_association,
        aws_vpc_endpoint_subnet_association,
        aws_vpc_endpoint_security_group_association,
        aws_ec2_managed_prefix_list_entry,
        aws_dynamodb_table_replica,
      ]
    reason: The inline list removes what standalone resources add.
  - resource: aws_s3_bucket
    path:
      [
        policy,
        lifecycle_rule,
        cors_rule,
        logging,
        versioning,
        website,
        replication_configuration,
        server_side_encryption_configuration,
      ]
    is: shared
    with:
      [
        aws_s3_bucket_policy,
        aws_s3_bucket_lifecycle_configuration,
        aws_s3_bucket_cors_configuration,
        aws_s3_bucket_logging,
        aws_s3_bucket_versioning,
        aws_s3_bucket_website_configuration,
        aws_s3_bucket_replication_configuration,
        aws_s3_bucket_server_side_encryption_configuration,
      ]
    reason: The inline block and a standalone resource set the same bucket setting.
  - resource: aws_s3_bucket_policy
    path: policy
    is: shared
    with: [aws_s3_bucket_policy]
    same: [bucket]
    reason: A bucket has one policy, so each resource overwrites the other.
    fix: Merge the statements into one aws_s3_bucket_policy.
  - resource: aws_s3_bucket_notification
    path: [lambda_function, queue, topic]
    is: shared
    with: [aws_s3_bucket_notification]
    same: [bucket]
    reason: A bucket has one notification setting, so each resource overwrites the other.
    fix: Merge the targets into one aws_s3_bucket_notification.
  - resource: aws_s3_bucket_lifecycle_configuration
    path: rule
    is: shared
    with: [aws_s3_bucket_lifecycle_configuration]
    same: [bucket]
    reason: A bucket has one lifecycle setting, so each resource overwrites the other.
  - resource: [aws_sqs_queue, aws_sns_topic, aws_kms_key]
    path: [policy, redrive_policy]
    is: shared
    with: [aws_sqs_queue_policy, aws_sqs_queue_redrive_policy, aws_sns_topic_policy, aws_kms_key_policy]
    reason: The inline policy and a standalone resource set the same document.

  # Protection and secrets
  - resource:
      [
        aws_*_resource_policy,
        aws_s3_bucket_policy,
        aws_sqs_queue_policy,
        aws_sns_topic_policy,
        aws_ecr_repository_policy,
        aws_cloudtrail*,
        aws_flow_log,
        aws_guardduty_*,
        aws_securityhub_*,
        aws_config_*,
        aws_macie2_*,
        aws_inspector2_*,
        aws_accessanalyzer_*,
        aws_organizations_*,
        aws_ssoadmin_*,
        aws_identitystore_*,
        aws_ram_*,
        aws_shield_*,
        aws_s3_bucket_versioning,
        aws_s3_bucket_object_lock_configuration,
        aws_s3_bucket_ownership_controls,
        aws_s3_bucket_replication_configuration,
        aws_route,
        aws_vpc_peering_*,
        aws_eks_access_*,
        aws_*_authorizer,
        aws_ec2_managed_prefix_list*,
      ]
    path: ""
    is: protected
    reason: The resource governs access, exposure, audit or recovery.
  - resource: aws_*
    path:
      [
        metadata_options,
        "**.enable_key_rotation",
        web_acl_id,
        enabled_cluster_log_types,
        assume_role_policy,
        access_policies,
        "**.viewer_protocol_policy",
        "**.trusted_key_groups",
        api_key_required,
        enable_execute_command,
        image_tag_mutability,
        "**.scan_on_push",
        source_dest_check,
      ]
    is: protected
    reason: It governs access, exposure or logging.
  - resource: [aws_ssm_parameter, aws_vpn_connection]
    path: [value, tunnel*_preshared_key, customer_gateway_configuration]
    is: secret
    reason: It holds a parameter's value or a tunnel's keys.
  - resource:
      [aws_cloudfront_distribution, aws_lb_listener_rule, aws_alb_listener_rule, aws_cloudwatch_event_connection]
    path: [origin.custom_header.value, condition.http_header.values, auth_parameters.**.value]
    is: secret
    reason: Such headers often carry a shared secret.
