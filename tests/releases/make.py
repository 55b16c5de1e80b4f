"""Record a release: python -m tests.releases.make NAME

It writes a sample club's backup with every event type, that club's figures and reports, and the OpenAPI schema. Run it
when a release adds or reshapes an event. Never change a folder that has been released.
"""

import json
import sys
import zipfile
from pathlib import Path

from django.core.management import call_command

from tests.benchmarks.harness import scratch_club

if __name__ == "__main__":
    folder = Path(__file__).parent / sys.argv[1]
    with scratch_club():
        from django.test import override_settings

        from .figures import read_figures, write_reports
        from .sample_club import live_through_everything

        live_through_everything()
        folder.mkdir()
        (folder / "figures.json").write_text(json.dumps(read_figures(), indent=1) + "\n")
        with zipfile.ZipFile(folder / "reports.zip", "w", zipfile.ZIP_DEFLATED) as reports:
            for name, report in write_reports():
                reports.writestr(f"{name}.html", report)
        call_command("backup", folder / "club.zip")
        with override_settings(ROOT_URLCONF="piquet_site.urls"):
            call_command("spectacular", format="openapi-json", file=folder / "openapi.json")
