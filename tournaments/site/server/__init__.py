"""What `arpad serve` runs: a front that talks to the browsers, and three lanes behind it that run the views."""
