"""The SSH server and the teacher's view of the class."""
