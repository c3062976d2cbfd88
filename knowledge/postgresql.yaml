facts:
  - resource: postgresql_function
    path: arg
    is: ordered
    reason: Arguments are positional.
  - resource: postgresql_*
    path: [objects, columns, tables, publish_param, policy]
    is: unordered
    reason: PostgreSQL holds these as sets.
  - resource: [postgresql_database, postgresql_grant, postgresql_default_privileges, postgresql_function]
    path: [encoding, privileges, language]
    is: case_insensitive
    reason: PostgreSQL ignores case in keywords.
  - resource: postgresql_database
    path: encoding
    is: synonyms
    values: [UTF8, UTF-8]
    reason: Both name the same encoding.
  - resource: postgresql_function
    path: [returns, arg.type]
    is: synonyms
    values: [int, int4, integer]
    reason: Both name the same type.
  - resource: postgresql_function
    path: [returns, arg.type]
    is: synonyms
    values: [varchar, character varying]
    reason: Both name the same type.
  - resource: postgresql_function
    path: [returns, arg.type]
    is: synonyms
    values: [bool, boolean]
    reason: Both name the same type.
  - resource: postgresql_role
    path: valid_until
    is: default
    values: [infinity]
    reason: A password never expires by default.
  - resource: postgresql_role
    path: roles
    is: shared
    with: [postgresql_grant_role]
    reason: The role's own list revokes what standalone grants add.
  - resource: [postgresql_default_privileges, postgresql_user_mapping]
    path: ""
    is: protected
    reason: The resource governs access.
