facts:
  - resource: gitlab_*_issue_board
    path: lists
    is: ordered
    reason: A board shows its lists in this order.
  - resource: gitlab_*
    path:
      [
        allowed_to_*,
        deploy_access_levels,
        approval_rules,
        protected_branch_ids,
        tag_list,
        ip_restriction_ranges,
        import_sources,
        restricted_visibility_levels,
        domain_*list,
      ]
    is: unordered
    reason: GitLab holds these as sets.
  - resource: [gitlab_project, gitlab_group]
    path: push_rules
    is: optional_block
    reason: Push rules with nothing set check nothing.
  - resource: gitlab_project
    path: container_expiration_policy.next_run_at
    is: server_owned
    reason: GitLab schedules the next clean-up.
  - resource: [gitlab_project, gitlab_project_hook, gitlab_group_hook, gitlab_user]
    path: [initialize_with_readme, template_name, token, password]
    is: not_returned
    reason: It is used when the object is written, and never returned.
  - resource: gitlab_user
    path: username
    is: case_insensitive
    reason: GitLab ignores case in user names.
  - resource: [gitlab_*_variable, gitlab_repository_file]
    path: [value, content, file_path]
    is: exact
    reason: Git and pipelines read these bytes as they are.
  - resource:
      [
        gitlab_*_token,
        gitlab_deploy_key*,
        gitlab_*_share_group,
        gitlab_*approval*,
        gitlab_*protected*,
        gitlab_*_hook,
        gitlab_*ldap_link,
        gitlab_*saml_link,
      ]
    path: ""
    is: protected
    reason: The resource governs who can read, change or deploy code.
  - resource: [gitlab_project, gitlab_group, gitlab_*_variable]
    path: [visibility_level, "*_access_level", push_rules, protected, masked]
    is: protected
    reason: It governs access.
  - resource: [gitlab_*_variable, gitlab_project_mirror, gitlab_project, gitlab_integration_*, gitlab_service_*]
    path: [value, url, import_url, webhook]
    is: secret
    reason: Variables and these addresses carry credentials.
