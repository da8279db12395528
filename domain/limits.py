"""The sizes past which input is refused."""

COMMAND = 300  # characters, for those that take one line
FACTORS = 20  # beside the gut feeling
WEIGHT = 5
FACTOR_NAME = 40
EVIDENCE = 160
TEAM_NAME = 60
OPEN_MATCHES = 100
SCHEDULED_MATCHES = 5_000
RESULTS_AT_ONCE = 30
FOLLOWS = 12
UPLOAD_BYTES = 2 * 1024 * 1024
