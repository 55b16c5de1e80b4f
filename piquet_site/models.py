"""Each model lives with its subject; Django finds them here."""

from .backups.models import BackupDownload
from .health import Pulse

__all__ = ["BackupDownload", "Pulse"]
