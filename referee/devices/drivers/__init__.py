"""These modules call the drivers of webcams and microphones, in processes of their own."""
