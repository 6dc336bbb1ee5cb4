"""Reading and writing users' files. Nothing here builds a net."""
