from django.urls import path

from .views import home, new_game, nights, sessions, sheet

urlpatterns = [
    path("rules/<slug:slug>/", home.rules, name="rules"),
    path("groups/<uuid:uuid>/", home.home, name="home"),
    path("groups/<uuid:uuid>/new/<slug:slug>/", new_game.new_game, name="new_game"),
    path("groups/<uuid:uuid>/nights/", nights.nights, name="nights"),
    path("groups/<uuid:uuid>/nights/add/", nights.add_night, name="add_night"),
    path("nights/<uuid:uuid>/", nights.night, name="night"),
    path("nights/<uuid:uuid>/edit/", nights.edit_night, name="edit_night"),
    path("nights/<uuid:uuid>/remove/", nights.remove_empty_night, name="remove_night"),
    path(
        "nights/<uuid:uuid>/new/<slug:slug>/", new_game.new_game_in_night, name="new_game_in_night"
    ),
    path("games/<uuid:uuid>/", sheet.sheet, name="sheet"),
    path("games/<uuid:uuid>/way/", sheet.choose_way, name="choose_way"),
    path("games/<uuid:uuid>/seats/", sessions.seats, name="seats"),
    path("games/<uuid:uuid>/print/", sessions.printable, name="printable"),
    path("games/<uuid:uuid>/again/", new_game.again, name="again"),
    path("games/<uuid:uuid>/delete/", sessions.delete, name="delete_session"),
    path("games/<uuid:uuid>/restore/", sessions.restore, name="restore_session"),
]
