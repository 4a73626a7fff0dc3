"""Word lists and puzzle files, as people save and paste them."""
