facts:
  - resource: [snowflake_table, snowflake_table_constraint, snowflake_function*, snowflake_procedure*]
    path: [cluster_by, "**.keys", arguments]
    is: ordered
    reason: Keys and arguments go by position.
  - resource: snowflake_*
    path:
      [
        "*_ip_list",
        "*_network_rule_list",
        storage_*_locations,
        api_*_prefixes,
        users,
        shares,
        accounts,
        notify_*,
        after,
        value_list,
      ]
    is: unordered
    reason: Snowflake holds these as sets.
  - resource: snowflake_*
    path:
      [
        privilege,
        privileges,
        warehouse_size,
        warehouse_type,
        scaling_policy,
        login_name,
        column.type,
        return_type,
        arguments.type,
        language,
      ]
    is: case_insensitive
    reason: Snowflake returns keywords and login names in upper case.
  - resource: [snowflake_table, snowflake_function*, snowflake_procedure*]
    path: [column.type, return_type, arguments.*type]
    is: synonyms
    values: [INT, INTEGER, BIGINT, SMALLINT, NUMBER, "NUMBER(38,0)"]
    reason: These are all the default number type.
  - resource: [snowflake_table, snowflake_function*, snowflake_procedure*]
    path: [column.type, return_type, arguments.*type]
    is: synonyms
    values: [STRING, TEXT, VARCHAR, VARCHAR(16777216)]
    reason: These are all the default text type.
  - resource: [snowflake_table, snowflake_function*, snowflake_procedure*]
    path: [column.type, return_type, arguments.*type]
    is: synonyms
    values: [FLOAT, DOUBLE, REAL]
    reason: These are all the same floating-point type.
  - resource: snowflake_table
    path: column.type
    is: synonyms
    values: [TIMESTAMP_NTZ, TIMESTAMP_NTZ(9), DATETIME]
    reason: Timestamps have nine digits by default.
  - resource: snowflake_warehouse
    path: warehouse_size
    is: synonyms
    values: [XSMALL, X-SMALL, X-Small]
    reason: Snowflake has two spellings of this size.
  - resource: snowflake_warehouse
    path: warehouse_size
    is: synonyms
    values: [XLARGE, X-LARGE, X-Large]
    reason: Snowflake has two spellings of this size.
  - resource: snowflake_*
    path: [show_output, describe_output]
    is: server_owned
    reason: It repeats what Snowflake reports about the object, usage included.
  - resource:
      [
        snowflake_grant_*,
        snowflake_*user,
        snowflake_*_policy,
        snowflake_*_policy_*,
        snowflake_*_integration*,
        snowflake_share,
        snowflake_network_rule,
      ]
    path: ""
    is: protected
    reason: The resource governs access.
