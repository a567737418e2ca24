"""Charts: what each one shows, apart from how any of them is drawn."""
