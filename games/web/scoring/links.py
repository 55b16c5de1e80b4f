"""Links from a paper table to the scoring pages, with its rules already chosen."""

from django.urls import reverse

from games.engine import Rules


def link_to_scoring(rules: Rules) -> dict[str, str]:
    query = {"rule_set": rules.name, **{f"house_{name}": value for name, value in rules.house.items()}}
    return {
        "cards": reverse("score-cards", query={**query, "start": ""}),
        "points": reverse("score-points", query=query),
    }
