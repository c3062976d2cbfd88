facts:
  - resource: [azuread_application, azuread_application_*, azuread_service_principal]
    path:
      [
        required_resource_access,
        "**.resource_access",
        app_role,
        "**.oauth2_permission_scope",
        identifier_uris,
        "**.access_token",
        "**.id_token",
        "**.saml2_token",
        "**.additional_properties",
        "**.known_client_applications",
      ]
    is: unordered
    reason: Microsoft Graph returns these sets in an order of its own.
  - resource: [azuread_conditional_access_policy, azuread_named_location]
    path:
      [
        "**.included_*",
        "**.excluded_*",
        "**.client_app_types",
        "**.*_risk_levels",
        "**.built_in_controls",
        "**.guest_or_external_user_types",
        "**.countries_and_regions",
      ]
    is: unordered
    reason: A condition matches any one of the listed values.
  - resource: azuread_application
    path: [app_role, api.oauth2_permission_scope, required_resource_access.resource_access]
    is: identity
    keys: [id]
    reason: A role or scope is known by its id.
  - resource: azuread_application
    path: required_resource_access
    is: identity
    keys: [resource_app_id]
    reason: An entry is known by the API that it asks for.
  - resource: azuread_application
    path: [api, web, web.implicit_grant, public_client, single_page_application, optional_claims]
    is: optional_block
    reason: Microsoft Graph reports this block even when nothing is set in it.
  - resource: azuread_*
    path: ["**.*_id", "**.*_ids", owners, members, user_principal_name, mail, mail_nickname]
    is: case_insensitive
    reason: Object ids and sign-in names ignore case.
  - resource: [azuread_group, azuread_administrative_unit]
    path: members
    is: shared
    with: [azuread_group_member, azuread_administrative_unit_member]
    reason: The inline list removes the members that standalone resources add.
  - resource: azuread_application
    path: [identifier_uris, app_role, required_resource_access, owners, web.redirect_uris, api.oauth2_permission_scope]
    is: shared
    with:
      [
        azuread_application_identifier_uri,
        azuread_application_app_role,
        azuread_application_api_access,
        azuread_application_owner,
        azuread_application_redirect_uris,
        azuread_application_permission_scope,
      ]
    reason: The inline list removes what standalone resources add.
  - resource: azuread_*
    path: ""
    is: protected
    reason: The directory governs who can sign in and what they may do.
