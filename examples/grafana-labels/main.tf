terraform {
  required_providers {
    grafana = {
      source  = "registry.terraform.io/grafana/grafana"
      version = "4.29.0"
    }
  }
}

# The API lists the dynamic labels in a new order on every read.
resource "grafana_oncall_integration" "alerts" {
  name = "Edge alerts"
  type = "alertmanager"

  dynamic_labels = [
    { id = "tier", key = "tier", value = "{{ payload.labels.tier }}" },
    { id = "cluster", key = "cluster", value = "{{ payload.labels.cluster }}" },
    { id = "owner", key = "owner", value = "{{ payload.labels.owner }}" },
    { id = "app", key = "app", value = "{{ payload.labels.app }}" },
    { id = "zone", key = "zone", value = "{{ payload.labels.zone }}" },
  ]

  default_route {}
}
