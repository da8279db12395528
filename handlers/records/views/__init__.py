"""What has been played: tables, records and exports."""
