import django.db.models.deletion
from django.db import migrations, models

import piquet_site.core.ids


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                ("id", models.CharField(max_length=12, primary_key=True, serialize=False)),
                ("rule_set", models.CharField(max_length=20, verbose_name="rules")),
                ("context", models.CharField(db_index=True, max_length=60)),
                ("rated", models.BooleanField(verbose_name="rated")),
                ("paper", models.BooleanField(verbose_name="on paper")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for the players"),
                            ("playing", "In play"),
                            ("held", "Waiting for the other tables"),
                            ("closed", "Finished"),
                        ],
                        db_index=True,
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("created_at", models.DateTimeField(db_index=True, verbose_name="created")),
                ("started_at", models.DateTimeField(null=True)),
                ("played_at", models.DateTimeField(null=True)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("played", "Played out"),
                            ("entered", "Played, result entered"),
                            ("resigned", "Resigned"),
                            ("time", "Lost on time"),
                            ("no-show", "Not played"),
                            ("awarded", "Awarded by a director"),
                            ("annulled", "Annulled"),
                        ],
                        max_length=10,
                    ),
                ),
                ("winner_seat", models.PositiveSmallIntegerField(null=True)),
                ("first_total", models.IntegerField(null=True)),
                ("second_total", models.IntegerField(null=True)),
                ("value", models.IntegerField(null=True)),
                ("boards", models.JSONField(null=True)),
                ("closing_sequence", models.PositiveIntegerField()),
                ("closing_hash", models.CharField(blank=True, max_length=64)),
                ("reported_seat", models.PositiveSmallIntegerField(null=True)),
                ("reported_first", models.IntegerField(null=True)),
                ("reported_second", models.IntegerField(null=True)),
                ("disputed", models.BooleanField(default=False, verbose_name="disputed")),
                ("entered_by_player", models.BooleanField(default=False)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                ("bot_turn_since", models.DateTimeField(db_index=True, null=True)),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                        verbose_name="first player",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                        verbose_name="second player",
                    ),
                ),
                (
                    "to_move",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                    ),
                ),
            ],
            options={
                "verbose_name": "game",
                "verbose_name_plural": "games",
                "ordering": ["-created_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="Seed",
            fields=[
                ("hash", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("secret", models.CharField(max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="Text",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=piquet_site.core.ids.new_id, max_length=12, primary_key=True, serialize=False
                    ),
                ),
                ("author", models.CharField(blank=True, db_index=True, max_length=12)),
                ("body", models.TextField(blank=True)),
                ("salt", models.CharField(blank=True, max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        primary_key=True,
                        related_name="tally",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("dealt", models.SmallIntegerField()),
                ("length", models.FloatField()),
                ("may_be_corrected", models.BooleanField()),
                ("deals", models.PositiveSmallIntegerField()),
                ("first_piques", models.PositiveSmallIntegerField()),
                ("first_repiques", models.PositiveSmallIntegerField()),
                ("first_capets", models.PositiveSmallIntegerField()),
                ("second_piques", models.PositiveSmallIntegerField()),
                ("second_repiques", models.PositiveSmallIntegerField()),
                ("second_capets", models.PositiveSmallIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Dispute",
            fields=[
                ("id", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("number", models.PositiveSmallIntegerField()),
                ("raised_at", models.DateTimeField(verbose_name="raised")),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("open", "Waiting for a ruling"),
                            ("ruled", "Ruled on"),
                            ("withdrawn", "Withdrawn"),
                            ("settled", "Settled"),
                        ],
                        db_index=True,
                        max_length=10,
                        verbose_name="state",
                    ),
                ),
                ("paused_until", models.DateTimeField(null=True, verbose_name="play stopped until")),
                (
                    "director",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                        verbose_name="named director",
                    ),
                ),
                (
                    "raised_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="accounts.player",
                        verbose_name="raised by",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="disputes",
                        to="games.game",
                        verbose_name="game",
                    ),
                ),
            ],
            options={
                "verbose_name": "dispute",
                "verbose_name_plural": "disputes",
                "ordering": ["-raised_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="StoredEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stream", models.CharField(max_length=40)),
                ("sequence", models.PositiveIntegerField()),
                ("type", models.CharField(max_length=60)),
                ("version", models.PositiveSmallIntegerField()),
                ("payload", models.TextField()),
                ("actor", models.CharField(blank=True, max_length=12)),
                ("at", models.DateTimeField()),
                ("request_key", models.CharField(blank=True, max_length=64)),
                ("hash", models.CharField(max_length=64)),
            ],
            options={
                "db_table": "event_log",
                "constraints": [
                    models.UniqueConstraint(fields=("stream", "sequence"), name="one_event_a_place"),
                    models.UniqueConstraint(
                        condition=models.Q(("request_key", ""), _negated=True),
                        fields=("stream", "actor", "request_key"),
                        name="one_event_a_request",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=piquet_site.core.ids.new_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("stored_terms", models.JSONField()),
                ("rated", models.BooleanField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Waiting for an answer"),
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("game_id", models.CharField(blank=True, db_index=True, max_length=12)),
                ("rematch_of", models.CharField(blank=True, db_index=True, max_length=12)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "challenger",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.player"
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.player"
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at", "id"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("challenger", models.F("opponent")), _negated=True),
                        name="challenge_has_two_players",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("status", "open")),
                        fields=("challenger", "opponent"),
                        name="one_open_challenge_a_pair",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="DealReview",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("last_move", models.PositiveIntegerField()),
                ("findings", models.JSONField(null=True)),
                ("next_try_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "last_move"), name="one_review_of_a_deal")
                ],
            },
        ),
    ]
