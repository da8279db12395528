"""The process that reads files, plans imports, simulates and writes big exports."""
