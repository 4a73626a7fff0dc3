"""A game in a link, and the pages of a site that play one."""
