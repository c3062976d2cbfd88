terraform {
  required_providers {
    pagerduty = {
      source  = "registry.terraform.io/pagerduty/pagerduty"
      version = "1.7.4"
    }
  }
}

# The API always lists these targets in one other order.
resource "pagerduty_escalation_policy" "billing" {
  name      = "Billing"
  num_loops = 3

  rule {
    escalation_delay_in_minutes = 15

    target {
      type = "user_reference"
      id   = "PUDEV04"
    }

    target {
      type = "schedule_reference"
      id   = "PSBILL1"
    }

    target {
      type = "user_reference"
      id   = "PUANA01"
    }
  }

  rule {
    escalation_delay_in_minutes = 30

    target {
      type = "schedule_reference"
      id   = "PSLEAD1"
    }
  }
}

# The API lists these targets in a new order on every read.
resource "pagerduty_escalation_policy" "search" {
  name      = "Search"
  num_loops = 3

  rule {
    escalation_delay_in_minutes = 10

    target {
      type = "schedule_reference"
      id   = "PSSRCH1"
    }

    target {
      type = "schedule_reference"
      id   = "PSSRCH2"
    }

    target {
      type = "user_reference"
      id   = "PUBEN02"
    }

    target {
      type = "user_reference"
      id   = "PUCAT03"
    }
  }

  rule {
    escalation_delay_in_minutes = 30

    target {
      type = "schedule_reference"
      id   = "PSLEAD1"
    }
  }
}
