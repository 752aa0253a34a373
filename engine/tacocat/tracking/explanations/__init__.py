"""Each of these modules yields the ways in which a reading can explain one kind of observation."""
