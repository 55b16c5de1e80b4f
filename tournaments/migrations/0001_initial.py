import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="DivisionChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("league_id", models.CharField(db_index=True, max_length=12)),
                ("division_id", models.CharField(max_length=12)),
            ],
        ),
        migrations.CreateModel(
            name="Wakeup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tournament_id", models.CharField(db_index=True, max_length=12)),
            ],
        ),
        migrations.CreateModel(
            name="League",
            fields=[
                ("id", models.CharField(max_length=12, primary_key=True, serialize=False)),
                ("slug", models.SlugField(max_length=60, unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[("divisions", "Divisions"), ("nights", "Club nights")],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("season", models.PositiveIntegerField(verbose_name="season")),
                ("in_season", models.BooleanField(verbose_name="in play")),
                ("members", models.PositiveIntegerField(verbose_name="members")),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "title",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.text",
                        verbose_name="name",
                    ),
                ),
            ],
            options={
                "verbose_name": "league",
                "verbose_name_plural": "leagues",
                "ordering": ["-in_season", "slug"],
            },
        ),
        migrations.CreateModel(
            name="OpenFixture",
            fields=[
                ("id", models.CharField(max_length=30, primary_key=True, serialize=False)),
                ("round", models.PositiveIntegerField()),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("unarranged", "To be arranged"),
                            ("offered", "Offer made"),
                            ("agreed", "Time agreed"),
                            ("playing", "In play"),
                            ("paper", "Awaiting the result"),
                            ("overdue", "Overdue"),
                            ("settled", "Settled"),
                        ],
                        max_length=10,
                    ),
                ),
                ("first_offers", models.BooleanField()),
                ("second_offers", models.BooleanField()),
                ("starts_at", models.DateTimeField(null=True)),
                ("closes_at", models.DateTimeField()),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.player"
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="open_fixtures",
                        to="tournaments.league",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.player"
                    ),
                ),
            ],
            options={
                "ordering": ["closes_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                ("id", models.CharField(max_length=12, primary_key=True, serialize=False)),
                ("slug", models.SlugField(max_length=60, unique=True)),
                ("parent", models.CharField(blank=True, db_index=True, max_length=40)),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("round-robin", "Round robin"),
                            ("double-round-robin", "Double round robin"),
                            ("knockout", "Knockout"),
                            ("double-knockout", "Double knockout"),
                        ],
                        max_length=20,
                        verbose_name="format",
                    ),
                ),
                (
                    "venue",
                    models.CharField(
                        choices=[
                            ("online", "Online"),
                            ("paper", "With real cards"),
                            ("mixed", "Mixed, by table"),
                        ],
                        max_length=10,
                        verbose_name="played",
                    ),
                ),
                ("rule_set", models.CharField(max_length=20, verbose_name="rules")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open for entries"),
                            ("running", "In play"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("date", models.DateTimeField(db_index=True, verbose_name="date")),
                ("players", models.PositiveIntegerField(verbose_name="players")),
                ("round", models.PositiveIntegerField(verbose_name="round")),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "title",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="games.text",
                        verbose_name="name",
                    ),
                ),
            ],
            options={
                "verbose_name": "tournament",
                "verbose_name_plural": "tournaments",
                "ordering": ["-date", "id"],
            },
        ),
        migrations.CreateModel(
            name="OpenMatch",
            fields=[
                ("id", models.CharField(max_length=30, primary_key=True, serialize=False)),
                ("round", models.PositiveIntegerField()),
                ("table", models.PositiveIntegerField()),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.player"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="games.game",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.player"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["round", "id"],
            },
        ),
        migrations.CreateModel(
            name="Director",
            fields=[
                ("id", models.CharField(max_length=30, primary_key=True, serialize=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="accounts.player"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="directors",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.CharField(max_length=30, primary_key=True, serialize=False)),
                ("status", models.CharField(max_length=10)),
                ("rank", models.PositiveIntegerField(null=True)),
                ("points", models.IntegerField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to="accounts.player",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "player"), name="one_entry_a_player")
                ],
            },
        ),
    ]
