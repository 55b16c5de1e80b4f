"""What every API view shares: the error shape, pagination and the schema."""
