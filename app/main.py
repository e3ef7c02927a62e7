"""The ASGI application, for `uvicorn app.main:app`."""

from app.server.factory import create_app
from app.server.settings import Settings

app = create_app(Settings.from_environment())
