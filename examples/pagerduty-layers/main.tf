terraform {
  required_providers {
    pagerduty = {
      source  = "registry.terraform.io/pagerduty/pagerduty"
      version = "1.7.4"
    }
  }
}

# On some reads the API lists the first two layers the other way round.
resource "pagerduty_schedule" "storage" {
  name      = "Storage"
  time_zone = "Etc/UTC"

  layer {
    name                         = "Early shift"
    start                        = "2026-02-02T07:00:00Z"
    rotation_virtual_start       = "2026-02-02T07:00:00Z"
    rotation_turn_length_seconds = 86400
    users                        = ["PUANA01", "PUBEN02", "PUCAT03", "PUDEV04"]

    restriction {
      type              = "daily_restriction"
      start_time_of_day = "07:00:00"
      duration_seconds  = 36000
    }
  }

  layer {
    name                         = "Late shift"
    start                        = "2026-02-04T07:00:00Z"
    rotation_virtual_start       = "2026-02-04T07:00:00Z"
    rotation_turn_length_seconds = 604800
    users                        = ["PUBEN02", "PUCAT03", "PUDEV04", "PUANA01"]

    restriction {
      type              = "daily_restriction"
      start_time_of_day = "17:00:00"
      duration_seconds  = 50400
    }
  }

  layer {
    name                         = "Days off"
    start                        = "2026-02-07T07:00:00Z"
    rotation_virtual_start       = "2026-02-07T07:00:00Z"
    rotation_turn_length_seconds = 604800
    users                        = ["PUCAT03", "PUDEV04", "PUANA01", "PUBEN02"]

    restriction {
      type              = "weekly_restriction"
      start_day_of_week = 6
      start_time_of_day = "07:00:00"
      duration_seconds  = 172800
    }
  }

  # Ignored values stay at their position in the list, so a swap seems to trade them between layers.
  lifecycle {
    ignore_changes = [
      layer[0].start, layer[0].rotation_virtual_start,
      layer[1].start, layer[1].rotation_virtual_start,
      layer[2].start, layer[2].rotation_virtual_start,
    ]
  }
}
