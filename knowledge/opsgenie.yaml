facts:
  - resource: opsgenie_schedule_rotation
    path: participant
    is: ordered
    reason: The order of participants is the on-call rotation.
  - resource:
      [opsgenie_team, opsgenie_*_policy, opsgenie_team_routing_rule, opsgenie_*integration*, opsgenie_notification_rule]
    path: [member, responders, "**.conditions", "**.restrictions", action_type]
    is: unordered
    reason: Members, responders and conditions are sets.
  - resource: [opsgenie_user, opsgenie_user_contact, opsgenie_notification_rule]
    path: username
    is: case_insensitive
    reason: Opsgenie stores user names in lower case.
