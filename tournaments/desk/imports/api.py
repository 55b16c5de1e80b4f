"""The API for imports."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
