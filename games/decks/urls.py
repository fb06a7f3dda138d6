from django.urls import path

from . import views

urlpatterns = [
    path("images/<uuid:image>/<slug:size>/", views.picture_image, name="picture_image"),
    path("drawings/<slug:code>/<slug:size>/", views.drawing, name="drawing"),
]
