"""Pictures of the map. `subjects` say what to show, as a `View`, and `drawing` turns a view into pixels."""
