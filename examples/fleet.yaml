# driftsieve sync examples/fleet.yaml --dry-run
# Each entry has the fields of the API. ${NAME} takes a secret from the environment.

x-production: &production
  schedule: 30m
  concurrency_group: aws-production
  labels:
    env: prod
  git_credentials:
    token: ${GIT_TOKEN}

workspaces:
  - name: network
    <<: *production
    source:
      type: git
      url: https://git.example.com/platform/infra.git
      dir: network

  - name: database
    <<: *production
    source:
      type: git
      url: https://git.example.com/platform/infra.git
      dir: database
    tool: tofu
    tool_version: 1.10
    timeout_seconds: 600
    variables:
      replicas: 2
      master_password: ${DATABASE_PASSWORD}

  - name: edge
    source:
      type: push
    schedule: 1d

channels:
  - name: platform
    type: slack
    url: ${SLACK_WEBHOOK_URL}
    labels:
      env: prod
    min_severity: medium
    summarize: true

mute_rules:
  - name: cost-tags
    resource_type: aws_*
    path: tags.CostCenter
    reason: Set by the billing job
    expires_at: 2030-01-31T00:00:00Z
