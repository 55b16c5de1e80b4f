from django.urls import path

from . import views

urlpatterns = [
    path("", views.index, name="rules"),
    path("<slug:rule_set>/", views.rule_set_page, name="rule-set"),
]
