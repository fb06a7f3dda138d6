from django.contrib import admin
from django.urls import include, path

from . import views

urlpatterns = [
    path("healthz", views.healthz, name="healthz"),
    path("backup/", views.backup, name="backup"),
    path("admin/", admin.site.urls),
    path("", include("players.urls")),
    path("", include("games.urls")),
    path("", include("games.decks.urls")),
    path("", include("games.standings.urls")),
    path("", include("games.exchange.urls")),
]
