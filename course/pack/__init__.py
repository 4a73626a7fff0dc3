"""Makes the teacher's pack from text/ and from the lessons' source. See course/README.md."""
