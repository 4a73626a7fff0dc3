"""Makes notebooks/ from course/. See course/README.md."""
