"""The API for imports. It is for organisers."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import generics, parsers, permissions, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.signin.access import require_organiser, signed_in
from piquet_site.core.api.parsing import parse
from tournaments.files import imports, sheets
from tournaments.files.models import Import
from tournaments.files.tasks import carry_on

from .actions import ImportPlayers, ImportResults, UndoImport, refuse_problems
from .uploads import Upload, describe_problems


class ImportedEventSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField()


class ImportSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    name = serializers.CharField(help_text="Its file's.")
    at = serializers.DateTimeField()
    status = serializers.CharField(help_text="running, done, undone or failed.")
    progress = serializers.IntegerField(help_text="In per cent. Nothing of it shows until it is done.")
    games = serializers.IntegerField()
    new_players = serializers.IntegerField(source="players")


class ImportDetailSerializer(ImportSerializer):
    events = serializers.SerializerMethodField()

    @extend_schema_field(ImportedEventSerializer(many=True))
    def get_events(self, found: Import) -> list[dict[str, str]]:
        return [{"slug": each.slug, "name": str(each)} for each in imports.list_events(found.id)]


class NameQuestionSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    options = serializers.DictField(
        child=serializers.CharField(), help_text="Answers on offer, with their labels."
    )
    answer = serializers.CharField(help_text="The one that will be taken; empty if one must be given.")


def _sentences(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


class ImportPreviewSerializer(serializers.Serializer[Any]):
    summary = serializers.CharField()
    problems = _sentences("With any, nothing can be imported.")
    warnings = _sentences("With any, importing needs `seen` or `accept`.")
    notes = _sentences("What was left out or assumed.")
    questions = NameQuestionSerializer(many=True)
    seen = serializers.CharField()
    shape = serializers.CharField(default="", help_text="Of results.")
    columns = serializers.CharField(default="", help_text="Of results.")
    events = ImportedEventSerializer(many=True, default=list)
    started = ImportDetailSerializer(
        allow_null=True, help_text="Null after a dry run, or if nothing was new."
    )


class FileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="CSV, XLSX, XLS or ODS, up to 5 MB.")
    dry_run = serializers.BooleanField(default=False, help_text="Only give the preview.")


class ResultsFileSerializer(FileSerializer, ImportResults):
    pass


class PlayersFileSerializer(FileSerializer, ImportPlayers):
    pass


class OrganisersView(APIView):
    permission_classes = [permissions.IsAuthenticated]

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        require_organiser(signed_in(request))


class FileView(OrganisersView):
    parser_classes = [parsers.MultiPartParser]

    def read_upload(self) -> tuple[dict[str, Any], bool]:
        """Give an action's `data` and `context`, and whether this is a dry run."""
        given = parse(FileSerializer, self.request.data)
        upload = Upload(given["file"].name, given["file"].read(sheets.MAX_BYTES + 1))
        return {"data": self.request.data, "context": {"upload": upload}}, given["dry_run"]

    def answer(self, import_id: str, **preview: Any) -> Response:
        for name in ("problems", "warnings", "notes"):
            preview[name] = describe_problems(preview[name])
        preview["started"] = Import.objects.get(id=import_id) if import_id else None
        return Response(ImportPreviewSerializer(preview).data, status=201 if import_id else 200)


class Results(FileView):
    @extend_schema(
        request=ResultsFileSerializer, responses={200: ImportPreviewSerializer, 201: ImportPreviewSerializer}
    )
    def post(self, request: Request) -> Response:
        """Import a file of results. A large one is still running when this answers: ask for it by its id."""
        given, is_dry_run = self.read_upload()
        action = ImportResults(**given)
        preview = action.preview
        if import_id := "" if is_dry_run else action.run_for(request, signed_in(request)):
            carry_on()
        return self.answer(
            import_id,
            summary=preview.summary,
            problems=preview.obstacles,
            warnings=preview.warnings,
            notes=preview.notes,
            questions=[each for each in preview.questions if each.options],
            seen=preview.seen,
            shape=preview.file.layout.shape,
            columns=",".join(preview.file.layout.roles),
            events=preview.new_events,
        )


class Players(FileView):
    @extend_schema(
        request=PlayersFileSerializer, responses={200: ImportPreviewSerializer, 201: ImportPreviewSerializer}
    )
    def post(self, request: Request) -> Response:
        """Import a list of players."""
        given, is_dry_run = self.read_upload()
        action = ImportPlayers(**given)
        try:
            plan = action.plan()
        except sheets.SheetError as error:
            raise refuse_problems("bad-file", error.problems) from error
        return self.answer(
            "" if is_dry_run else action.run_for(request, signed_in(request)),
            summary=plan.summary,
            problems=[],
            warnings=action.list_warnings(plan),
            notes=action.read.notes,
            questions=[each for each in plan.questions if each.options],
            seen=action.find_seen(plan),
        )


class Imports(OrganisersView, generics.ListAPIView[Import]):
    """The club's imports, the latest first."""

    queryset = Import.objects.select_related("name")
    serializer_class = ImportSerializer


class OneImport(OrganisersView):
    @extend_schema(responses=ImportDetailSerializer)
    def get(self, request: Request, import_id: str) -> Response:
        """An import, with its progress or its events."""
        return Response(ImportDetailSerializer(get_object_or_404(Import, id=import_id)).data)


class Undo(OrganisersView):
    @extend_schema(request=None, responses=ImportDetailSerializer, description=UndoImport.__doc__)
    def post(self, request: Request, import_id: str) -> Response:
        UndoImport(data={}).run_for(request, import_id, signed_in(request))
        carry_on()
        return Response(ImportDetailSerializer(Import.objects.get(id=import_id)).data)


urlpatterns = [
    path("organise/imports/", Imports.as_view(), name="organise-imports"),
    path("organise/imports/results/", Results.as_view(), name="organise-import-results"),
    path("organise/imports/players/", Players.as_view(), name="organise-import-players"),
    path("organise/imports/<slug:import_id>/", OneImport.as_view(), name="organise-import"),
    path("organise/imports/<slug:import_id>/undo/", Undo.as_view(), name="organise-undo-import"),
]
