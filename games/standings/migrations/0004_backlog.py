from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("standings", "0003_imports"),
    ]

    operations = [
        migrations.AddField(
            model_name="edition",
            name="backlog",
            field=models.JSONField(default=dict),
        ),
    ]
