"""One JSON shape for every refusal."""

from collections.abc import Mapping

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from app.perceptron.faults import InputError, TooLargeError, UnsupportedFormatError
from app.server.schemas import Refusal


class NotFoundError(InputError):
    pass


class TooSlowError(InputError):
    pass


_STATUS = {NotFoundError: 404, TooSlowError: 408, TooLargeError: 413, UnsupportedFormatError: 415}


def add_error_handlers(app: FastAPI) -> None:
    @app.exception_handler(InputError)
    async def refuse_input(_request: Request, error: InputError) -> JSONResponse:
        return _refusal(_STATUS.get(type(error), 422), error.field, error.cause)

    @app.exception_handler(HTTPException)
    async def refuse_route(_request: Request, error: HTTPException) -> JSONResponse:
        if error.status_code == 405 and error.headers:
            return _refusal(405, "method", f"this path takes {error.headers['Allow']}", error.headers)
        return _refusal(error.status_code, "path", error.detail.lower(), error.headers)


def _refusal(status: int, field: str, cause: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse(Refusal(field=field, detail=f"{field}: {cause}").model_dump(), status, headers)
