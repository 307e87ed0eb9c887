"""The log, and the statistics, records and reports that are worked out from it."""
