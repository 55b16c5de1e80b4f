from piquet_site.core.spreadsheets import Value, write_csv, write_xlsx

__all__ = ["Value", "write_csv", "write_xlsx"]
