from django.urls import path

from .views import (
    door,
    following,
    history,
    home,
    join,
    new_game,
    nights,
    people,
    quick_log,
    sessions,
    sheet,
    shelf,
    tables,
)

urlpatterns = [
    path("", following.front, name="front"),
    path("join/", join.type_code, name="join"),
    path("join/<slug:code>/<slug:proof>/", join.join_night, name="join_night"),
    path("tv/", join.open_screen, name="open_screen"),
    path("play/", following.play, name="play"),
    path("live/<str:token>/", following.feed, name="feed"),
    path("rules/<slug:slug>/", home.rules, name="rules"),
    path("groups/<uuid:uuid>/", home.home, name="home"),
    path("groups/<uuid:uuid>/new/<slug:slug>/", new_game.new_game, name="new_game"),
    path("groups/<uuid:uuid>/phones/", door.invite_phones, name="invite_phones"),
    path("groups/<uuid:uuid>/nights/", nights.nights, name="nights"),
    path("groups/<uuid:uuid>/nights/add/", nights.add_night, name="add_night"),
    path("groups/<uuid:uuid>/history/", history.history, name="history"),
    path("groups/<uuid:uuid>/shelf/", shelf.add_game, name="add_game"),
    path("shelf/<uuid:uuid>/edit/", shelf.edit_game, name="edit_game"),
    path("shelf/<uuid:uuid>/log/", quick_log.log_game, name="log_game"),
    path(
        "tables/<uuid:uuid>/log/<uuid:game>/", quick_log.log_game_at_table, name="log_game_at_table"
    ),
    path("players/<uuid:uuid>/merge/", people.merge_or_forget, name="merge_player"),
    path("nights/<uuid:uuid>/", nights.night, name="night"),
    path("nights/<uuid:uuid>/edit/", nights.edit_night, name="edit_night"),
    path("nights/<uuid:uuid>/remove/", nights.remove_empty_night, name="remove_night"),
    path("nights/<uuid:uuid>/phones/", door.door, name="door"),
    path("nights/<uuid:uuid>/tables/<int:number>/", tables.add_table, name="add_table"),
    path("phones/<uuid:uuid>/", door.manage_phone, name="manage_phone"),
    path("tables/<uuid:uuid>/screen/", tables.table_screen, name="table_screen"),
    path("tables/<uuid:uuid>/remove/", tables.remove_table, name="remove_table"),
    path(
        "tables/<uuid:uuid>/new/<slug:slug>/", new_game.new_game_at_table, name="new_game_at_table"
    ),
    path("games/<uuid:uuid>/", sheet.sheet, name="sheet"),
    path("games/<uuid:uuid>/edit/", quick_log.edit_session, name="edit_session"),
    path("games/<uuid:uuid>/way/", sheet.choose_way, name="choose_way"),
    path("games/<uuid:uuid>/seats/", sessions.seats, name="seats"),
    path("games/<uuid:uuid>/print/", sessions.printable, name="printable"),
    path("games/<uuid:uuid>/again/", new_game.again, name="again"),
    path("games/<uuid:uuid>/delete/", sessions.delete, name="delete_session"),
    path("games/<uuid:uuid>/restore/", sessions.restore, name="restore_session"),
]
