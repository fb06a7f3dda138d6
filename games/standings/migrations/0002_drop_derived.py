from django.db import migrations


class Migration(migrations.Migration):
    """These rows were derived from the results, and so are their successors."""

    dependencies = [("standings", "0001_initial")]
    operations = [migrations.DeleteModel(name) for name in ("Rating", "RatingStep", "Tally")]
