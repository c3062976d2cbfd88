terraform {
  required_providers {
    google = {
      source  = "registry.terraform.io/hashicorp/google"
      version = "5.28.0"
    }
  }
}

provider "google" {
  project = "example-demo"
  region  = "us-east4"
}

resource "google_compute_health_check" "database" {
  name = "database"

  tcp_health_check {
    port = 5432
  }
}

# The API drops a failover policy of default values, so every plan adds it again.
resource "google_compute_region_backend_service" "ledger" {
  name                  = "ledger"
  protocol              = "TCP"
  load_balancing_scheme = "INTERNAL"
  health_checks         = [google_compute_health_check.database.self_link]

  failover_policy {
    disable_connection_drain_on_failover = false
    drop_traffic_if_unhealthy            = false
    failover_ratio                       = 0
  }
}

# A save in the console gives this one a failover policy of default values, so every plan removes it.
resource "google_compute_region_backend_service" "reports" {
  name                  = "reports"
  protocol              = "TCP"
  load_balancing_scheme = "INTERNAL"
  health_checks         = [google_compute_health_check.database.self_link]
}
