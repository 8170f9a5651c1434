"""`hard`: weighs exact odds, cover, threat, objectives and the turns left. docs/computer.md says how."""
