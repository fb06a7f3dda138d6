"""A backup is a zip file around an SQLite database, whichever database the site runs on."""
