"""The rules pages, for a newcomer. Every figure in an example comes from the engine."""
