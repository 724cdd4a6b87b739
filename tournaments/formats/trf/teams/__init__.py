"""TRF's records for team events: 013, 300, 310, 320, 330, 352 and 362."""
