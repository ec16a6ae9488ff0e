"""Pick a hand: pay for yes-or-no answers, then say which fist holds the good die."""
