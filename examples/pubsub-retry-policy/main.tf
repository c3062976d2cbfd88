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

resource "google_pubsub_topic" "orders" {
  name = "orders"
}

# The API never stores the empty retry policy, so every plan adds it again.
resource "google_pubsub_subscription" "packer" {
  name                 = "packer"
  topic                = google_pubsub_topic.orders.id
  ack_deadline_seconds = 30

  expiration_policy {
    ttl = "1209600s"
  }

  retry_policy {}
}

# Every planned change to the subscription replaces this grant.
resource "google_pubsub_subscription_iam_member" "reader" {
  subscription = google_pubsub_subscription.packer.name
  role         = "roles/pubsub.subscriber"
  member       = "serviceAccount:packer@example-demo.iam.gserviceaccount.com"

  lifecycle {
    replace_triggered_by = [google_pubsub_subscription.packer]
  }
}
