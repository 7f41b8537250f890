"""What every other folder uses: errors, text, files, the table of languages, and the records."""
