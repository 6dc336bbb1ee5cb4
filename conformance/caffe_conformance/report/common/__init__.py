"""What every format shares: escaping, templates and the drawing of a net."""
