"""Who belongs: approving, suspending, merging and claiming records."""
