import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0009_fold_turkish_letters")]

    operations = [
        migrations.RenameField("game", "way", "tab"),
        migrations.RenameField("gamesession", "way", "tab"),
        migrations.RenameField("gamesession", "pulse", "screen_version"),
        migrations.RenameField("night", "pulse", "screen_version"),
        migrations.RenameModel("Prop", "DealtPicture"),
        migrations.AlterField(
            "dealtpicture",
            "image",
            models.ForeignKey(
                "decks.image",
                django.db.models.deletion.PROTECT,
                related_name="dealt_pictures",
                to_field="uuid",
            ),
        ),
        migrations.AlterField(
            "dealtpicture",
            "session",
            models.ForeignKey(
                "games.gamesession",
                django.db.models.deletion.CASCADE,
                related_name="dealt_pictures",
            ),
        ),
    ]
