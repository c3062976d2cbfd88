facts:
  - resource: github_actions_*_oidc_subject_claim_customization_template
    path: include_claim_keys
    is: ordered
    reason: The keys make up the token's subject in this order.
  - resource: github_*_ruleset
    path:
      [
        bypass_actors,
        rules,
        conditions.*.include,
        conditions.*.exclude,
        conditions.repository_id,
        "**.required_check",
        "**.required_deployment_environments",
        "**.required_code_scanning_tool",
      ]
    is: unordered
    reason: GitHub returns these sets in an order of its own.
  - resource:
      [github_branch_protection*, github_repository_environment, github_repository_collaborators, github_actions_*]
    path:
      [
        "**.contexts",
        "**.checks",
        "**.users",
        "**.apps",
        "**.*_restrictions",
        "**.*_bypassers",
        "**.push_allowances",
        user,
        team,
        "**.*repository_ids",
        selected_workflows,
        "**.patterns_allowed",
      ]
    is: unordered
    reason: Checks, people and repositories are sets.
  - resource: [github_team_members, github_repository_collaborators]
    path: [members, user]
    is: identity
    keys: [username]
    reason: A member is known by their login.
  - resource: github_repository_collaborators
    path: team
    is: identity
    keys: [team_id]
    reason: A team is known by its id.
  - resource: github_*_ruleset
    path: bypass_actors
    is: identity
    keys: [actor_type, actor_id]
    reason: An actor is known by its type and id.
  - resource: github_*
    path: ["**.username", "**.users", repository, topics, team_slug]
    is: case_insensitive
    reason: GitHub ignores case in logins, repository names and topics.
  - resource: [github_*_secret, github_*_variable]
    path: [secret_name, variable_name]
    is: case_insensitive
    reason: GitHub stores these names in upper case.
  - resource: [github_team_repository, github_repository_collaborator*]
    path: "**.permission"
    is: synonyms
    values: [pull, read]
    reason: GitHub has two names for this level.
  - resource: [github_team_repository, github_repository_collaborator*]
    path: "**.permission"
    is: synonyms
    values: [push, write]
    reason: GitHub has two names for this level.
  - resource: [github_branch_protection*, github_*_ruleset, github_repository, github_repository_environment]
    path:
      [
        required_pull_request_reviews,
        required_status_checks,
        restrictions,
        restrict_pushes,
        rules.*,
        pages,
        deployment_branch_policy,
      ]
    is: presence_matters
    reason: The block turns a rule or feature on, even when it is empty.
  - resource: github_repository
    path: [squash_merge_commit_title, squash_merge_commit_message, merge_commit_title, merge_commit_message]
    is: default
    values: [COMMIT_OR_PR_TITLE, COMMIT_MESSAGES, MERGE_MESSAGE]
    reason: GitHub reports its default wording.
  - resource: github_repository
    path: [pages.build_type, pages.source.path]
    is: default
    values: [legacy, /]
    reason: Pages builds from the root of a branch by default.
  - resource: github_*
    path: etag
    is: server_owned
    reason: GitHub changes the etag with any activity.
  - resource: github_repository
    path: [auto_init, gitignore_template, license_template]
    is: not_returned
    reason: It is used only when the repository is created.
  - resource: github_*_webhook
    path: configuration.secret
    is: rewritten
    desired: .
    live: ^\*+$
    reason: GitHub hides the secret.
  - resource: [github_repository_collaborators, github_team]
    path: [team.team_id, parent_team_id]
    is: rewritten
    desired: "[a-z]"
    live: ^\d+$
    reason: GitHub turns a team's slug into its number.
  - resource: [github_repository_file, github_*_variable]
    path: [content, file, value]
    is: exact
    reason: Git and workflows read these bytes as they are.
  - resource: github_team_members
    path: members
    is: shared
    with: [github_team_membership, github_team_members]
    same: [team_id]
    reason: It sets all members, and removes those that other resources add.
  - resource: github_repository_collaborators
    path: [user, team]
    is: shared
    with: [github_repository_collaborator, github_team_repository]
    same: [repository]
    reason: It sets all collaborators, and removes those that other resources add.
  - resource: github_repository
    path: [topics, default_branch]
    is: shared
    with: [github_repository_topics, github_branch_default]
    reason: The attribute and a standalone resource write the same setting.
  - resource:
      [
        github_*_ruleset,
        github_team_repository,
        github_*deploy_key,
        github_*_webhook,
        github_repository_environment*,
        github_organization_settings,
        github_actions_runner_group,
        github_app_installation_*,
        github_user_ssh_key,
      ]
    path: ""
    is: protected
    reason: The resource governs who can read, change or deploy code.
  - resource: github_repository
    path: [private, vulnerability_alerts, archive_on_destroy, allow_forking]
    is: protected
    reason: It governs access, alerts or deletion.
  - resource: [github_*_secret, github_*_webhook]
    path: [plaintext_value, encrypted_value, configuration.secret]
    is: secret
    reason: It holds a secret's value.
