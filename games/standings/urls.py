from django.urls import path

from . import views

urlpatterns = [
    path("groups/<uuid:uuid>/leaderboard/", views.leaderboard, name="leaderboard"),
]
