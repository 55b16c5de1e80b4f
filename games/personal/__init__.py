"""What games do for a person's account: telling them of their turn, their download, and erasure."""
