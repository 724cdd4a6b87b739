"""Results that players report: from a phone with a code, or on a kiosk, and the staff's side of both."""
