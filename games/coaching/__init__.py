"""Getting better: drills, the deal of the week, and playing on from a decision."""
