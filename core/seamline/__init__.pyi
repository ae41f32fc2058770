from .errors import SeamlineError as SeamlineError
from .files import read_lines as read_lines
