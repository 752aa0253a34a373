"""These modules notice a speaker who mimes."""
