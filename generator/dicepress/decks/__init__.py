"""A spreadsheet's rows to cards. Private."""
