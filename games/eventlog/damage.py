from .maintenance import DamagedFile, accept, require_sound_file
from .maintenance import verify_streams as survey

__all__ = ["DamagedFile", "accept", "require_sound_file", "survey"]
