from gamekit.classroom.menus import follow_the_language

follow_the_language()
