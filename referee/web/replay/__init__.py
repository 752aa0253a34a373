"""The replay: its addresses on any page, and the page of `referee replay`."""
