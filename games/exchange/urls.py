from django.urls import path

from .views import exports, imports, placing

urlpatterns = [
    path("groups/<uuid:uuid>/moving/", imports.moving, name="moving"),
    path("groups/<uuid:uuid>/export.<slug:format>", exports.export_group, name="export_group"),
    path("imports/<uuid:uuid>/", imports.one_import, name="import"),
    path("shelf/<uuid:uuid>/place-again/", placing.place_again, name="place_again"),
    path("nights/<uuid:uuid>/export.bgsplay", exports.export_night, name="export_night"),
    path("games/<uuid:uuid>/export.bgsplay", exports.export_session, name="export_session"),
]
