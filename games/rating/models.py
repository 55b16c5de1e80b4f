from django.db import models

from games.eventlog.projections import Projected
from games.play.models import Game


class Tally(Projected):
    """What ratings and statistics need of a finished game, beyond its `Game` row."""

    game = models.OneToOneField(
        Game, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="tally"
    )
    #: As in `accounts.ratings.model.Score`.
    dealt = models.SmallIntegerField()
    length = models.FloatField()
    #: False if the game can have closed only once, so that the log need not be asked.
    may_be_corrected = models.BooleanField()

    # Only games whose cards are in the log have these.
    deals = models.PositiveSmallIntegerField()
    first_piques = models.PositiveSmallIntegerField()
    first_repiques = models.PositiveSmallIntegerField()
    first_capets = models.PositiveSmallIntegerField()
    second_piques = models.PositiveSmallIntegerField()
    second_repiques = models.PositiveSmallIntegerField()
    second_capets = models.PositiveSmallIntegerField()
