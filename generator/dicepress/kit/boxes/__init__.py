"""The boxes of a part: what each holds, and what is printed on it."""
