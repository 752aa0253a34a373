"""Every network is trained and saved by these modules."""
