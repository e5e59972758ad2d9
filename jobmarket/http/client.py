"""The one HTTP client: polite to each host, and bounded in time and memory."""

import asyncio
import zlib
from collections.abc import AsyncIterable, Container, Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http.cookiejar import CookieJar
from importlib.metadata import version
from typing import Any, NamedTuple, Self

import httpx
import stamina
from pydantic import HttpUrl
from socksio import SOCKSError

from jobmarket.http.addresses import PublicTransport, RefusedError, check_link, check_name, origin
from jobmarket.http.clock import Clock
from jobmarket.http.errors import NOT_ASKED, UNREACHABLE, FetchError, TransientError
from jobmarket.http.limits import Host, Limits, Pace
from jobmarket.http.proxies import open_transport, proxy_for

USER_AGENT = f"jobmarket/{version('jobmarket')} (personal job search)"

# By default stamina prints every retry. A fetch's outcome already says what went wrong.
stamina.instrumentation.set_on_retry_hooks([])


def rebase(url: str, base_url: HttpUrl | None) -> str:
    """The address with its scheme and host replaced by those of `base_url`, if there is one."""
    if base_url is None:
        return url
    return str(httpx.URL(str(base_url)).copy_with(raw_path=httpx.URL(url).raw_path))


class Reply(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes


class Client:
    """One source's requests for one round. Whatever is not a whole 200 answer raises FetchError."""

    def __init__(
        self,
        concurrency: int,
        requests_per_second: float,
        transport: httpx.AsyncBaseTransport | None = None,
        limits: Limits | None = None,
        clock: Clock | None = None,
    ) -> None:
        self._clock = clock or Clock()
        self._concurrency = concurrency
        self._requests_per_second = requests_per_second
        self._limits = limits or Limits()
        self._hosts: dict[str, Host] = {}
        self._paces: dict[str, Pace] = {}
        self._transport = transport
        # By proxy, and by whether only public addresses are reached.
        self._pools: dict[tuple[str | None, bool], httpx.AsyncClient] = {}
        self._cookies = CookieJar()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for pool in self._pools.values():
            await pool.aclose()

    async def get(
        self,
        url: str,
        params: Mapping[str, str | int] | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> bytes:
        return (await self._retry(self._request("GET", url, params=params, headers=headers))).body

    async def get_reply(self, url: str, headers: Mapping[str, str], accept: Container[int]) -> Reply:
        """For a source that reads headers, or gives the statuses in `accept` a meaning of its own."""
        return await self._retry(self._request("GET", url, headers=headers), accept)

    async def post(self, url: str, json: object, headers: Mapping[str, str] | None = None) -> bytes:
        """For searches that are sent as POST: it is retried like a GET."""
        return (await self._retry(self._request("POST", url, json=json, headers=headers))).body

    async def follow_link(self, url: httpx.URL, home: httpx.URL, accept: Container[int]) -> Reply | httpx.URL:
        """One step along a link that was found under `home`: the answer, or where it redirects to."""
        async for attempt in self._attempts():
            with attempt:
                result = await self._send(self._request("GET", url), home, accept)
        return result if isinstance(result, Reply) else result.url

    def keep_apart(self, url: httpx.URL, seconds: float) -> None:
        """Leave at least so long between the requests to the address's host."""
        self._host(url).pace.keep_apart(seconds)

    def hold(self, host: str, seconds: float) -> None:
        """Keep what is left of a wait that the host asked for in an earlier round."""
        self._pace(host).pause(seconds, f"{NOT_ASKED} after a Retry-After from {host}")

    def forget_connect_failures(self) -> None:
        for host in self._hosts.values():
            host.forget_connect_failures()

    def _request(self, method: str, url: httpx.URL | str, **parts: Any) -> httpx.Request:
        return self._pool(httpx.URL(url)).build_request(method, url, **parts)

    def _attempts(self) -> AsyncIterable[stamina.Attempt]:
        return stamina.retry_context(
            on=TransientError, attempts=self._limits.attempts, timeout=None, wait_initial=0.5, wait_jitter=0.5
        )

    async def _retry(self, request: httpx.Request, accept: Container[int] = ()) -> Reply:
        async for attempt in self._attempts():
            with attempt:
                reply = await self._follow_redirects(request, accept)
        return reply

    async def _follow_redirects(self, request: httpx.Request, accept: Container[int]) -> Reply:
        # httpx would follow them itself, but it reads each redirect's body without any cap.
        home = request.url
        for _ in range(self._limits.redirects + 1):
            result = await self._send(request, home, accept)
            if isinstance(result, Reply):
                return result
            request = result
        raise FetchError(f"more than {self._limits.redirects} redirects")

    def _pool(self, url: httpx.URL, *, is_public_only: bool = False) -> httpx.AsyncClient:
        """Public ones have pools of their own, so that they never reuse a connection that was not checked."""
        proxy = None if self._transport else proxy_for(url)
        if (proxy, is_public_only) not in self._pools:
            is_guarded = is_public_only and not proxy
            self._pools[proxy, is_public_only] = httpx.AsyncClient(
                headers={"User-Agent": USER_AGENT, "Accept-Encoding": "gzip"},
                cookies=self._cookies,
                timeout=httpx.Timeout(self._limits.silence_seconds, connect=self._limits.connect_seconds),
                transport=self._transport or (PublicTransport() if is_guarded else open_transport(proxy)),
            )
        return self._pools[proxy, is_public_only]

    async def _http_for(self, url: httpx.URL, home: httpx.URL) -> httpx.AsyncClient:
        """Only the origin that the settings chose may be a private one."""
        if origin(url) == origin(home):
            return self._pool(url)
        check_link(url)
        if not self._transport and proxy_for(url):
            await check_name(url, self._limits.connect_seconds)
        return self._pool(url, is_public_only=True)

    async def _send(
        self, request: httpx.Request, home: httpx.URL, accept: Container[int]
    ) -> Reply | httpx.Request:
        http = await self._http_for(request.url, home)
        host = self._host(request.url)
        async with host.turn():
            try:
                async with asyncio.timeout(self._limits.answer_seconds):
                    return await self._exchange(http, request, host, accept)
            except httpx.InvalidURL as error:
                raise RefusedError("refused a redirect that is not a web address") from error
            except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, SOCKSError) as error:
                detail = f"{UNREACHABLE} to {host.name} ({_connect_cause(error)})"
                host.note_connect_failure(detail)
                raise TransientError(detail) from error
            except httpx.TimeoutException as error:
                host.note_timeout()
                silence = self._limits.silence_seconds
                raise TransientError(f"timed out: {host.name} sent nothing for {silence:g} s") from error
            except TimeoutError as error:
                host.note_timeout()
                deadline = self._limits.answer_seconds
                raise FetchError(f"timed out: {host.name} took over {deadline:g} s to answer") from error
            except httpx.TransportError as error:
                # Only the type: the message of a protocol error quotes what was received.
                cause = type(error).__name__
                raise TransientError(f"the connection to {host.name} broke ({cause})") from error

    async def _exchange(
        self, http: httpx.AsyncClient, request: httpx.Request, host: Host, accept: Container[int]
    ) -> Reply | httpx.Request:
        response = await http.send(request, stream=True)
        try:
            host.note_answer()
            self._clock.note(response)
            if response.next_request:
                return response.next_request
            if response.status_code in accept:
                return Reply(response.status_code, response.headers, b"")
            _check_status(response, host)
            body = await _read_capped(response, self._limits.answer_megabytes)
            return Reply(response.status_code, response.headers, body)
        finally:
            await response.aclose()

    def _host(self, url: httpx.URL) -> Host:
        name = url.netloc.decode()
        if name not in self._hosts:
            self._hosts[name] = Host(name, self._pace(name))
        return self._hosts[name]

    def _pace(self, host: str) -> Pace:
        service = "" if self._limits.is_shared_by_hosts else host
        if service not in self._paces:
            self._paces[service] = Pace(self._concurrency, self._requests_per_second, self._limits)
        return self._paces[service]


def _connect_cause(error: Exception) -> str:
    if isinstance(error, httpx.ConnectTimeout):
        return "timed out"
    if isinstance(error, httpx.ProxyError | SOCKSError):
        return "the proxy refused"
    return str(error) or "refused"


def _check_status(response: httpx.Response, host: Host) -> None:
    status = response.status_code
    detail = f"HTTP {status} {httpx.codes.get_reason_phrase(status)}".strip() + f" from {host.name}"
    if status == httpx.codes.TOO_MANY_REQUESTS or response.is_server_error:
        if seconds := _seconds_to_wait(response.headers.get("Retry-After", "")):
            host.pace.pause(seconds, detail)
        elif status == httpx.codes.TOO_MANY_REQUESTS:
            host.pace.note_throttle(detail)
        host.raise_if_given_up()
        raise TransientError(detail)
    if status == httpx.codes.FORBIDDEN:
        host.pace.note_refusal(detail)
    else:
        host.pace.note_welcome()
    if status != httpx.codes.OK:
        raise FetchError(detail)


def _seconds_to_wait(retry_after: str) -> float:
    """Retry-After is a number of seconds or an HTTP date. Anything else asks for no wait."""
    try:
        return max(0, float(retry_after))
    except ValueError:
        pass
    try:
        moment = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return 0
    return max(0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())


async def _read_capped(response: httpx.Response, megabytes: int) -> bytes:
    # httpx inflates each chunk whole, and a chunk can grow a thousandfold, so the raw stream is read.
    encoding = response.headers.get("Content-Encoding", "").strip().lower()
    if encoding not in ("", "identity", "gzip", "x-gzip", "deflate"):
        raise FetchError("the answer is compressed in a way that was not asked for")
    inflater = None if encoding in ("", "identity") else zlib.decompressobj(zlib.MAX_WBITS | 32)
    room = megabytes * 2**20
    chunks = []
    assert isinstance(response.stream, httpx.AsyncByteStream)
    async for sent in response.stream:
        try:
            chunk = inflater.decompress(sent, room + 1) if inflater else sent
        except zlib.error as error:
            raise FetchError("the answer's compression is broken") from error
        room -= len(chunk)
        if room < 0:
            raise FetchError(f"the answer is larger than the limit of {megabytes} MB")
        if inflater and inflater.unused_data:
            raise FetchError("the answer goes on after its compressed data")
        chunks.append(chunk)
    if inflater and not inflater.eof:
        raise TransientError("the compressed answer was cut short")
    return b"".join(chunks)
