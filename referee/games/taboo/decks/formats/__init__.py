"""Each of these modules reads one format of deck file."""
