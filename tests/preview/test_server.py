"""What the preview's server gives, and what it refuses."""

import json
import socket
import struct
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from io import BytesIO
from urllib.parse import quote, urlsplit

import psutil
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops

from dicepress.preview.server import serving
from dicepress.preview.status import Status
from support.builds import run
from support.projects import write_files
from support.watching import ask, until

CARDS, TEST = "components/djibouti-cards.pdf", "components/calibration.pdf"


def served(folder, port=None):
    return serving(Status(folder, folder / "output"), port)


@pytest.fixture(scope="module")
def address(small_build):
    with served(small_build) as address:
        yield address


def pictures(address, name):
    pages = json.loads(ask(address, f"/pages.json?file={quote(name, '')}").body)["pages"]
    return [f"/pictures/{page['name']}-600.png?file={name}" for page in pages]


def connected(address):
    return socket.create_connection(("127.0.0.1", urlsplit(address).port))


def test_it_listens_on_the_loopback_address_only(address):
    port, sockets = urlsplit(address).port, psutil.Process().net_connections()
    bound = [each.laddr for each in sockets if each.status == "LISTEN" and each.laddr.port == port]
    assert bound == [("127.0.0.1", port)]


def test_pictures_asked_for_together_are_the_real_pages(address, small_build):
    targets = [each for name in (CARDS, TEST) for each in pictures(address, name)]
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda target: ask(address, target), targets * 2))
    pages = [p for n in (CARDS, TEST) for p in pypdfium2.PdfDocument(small_build / "output" / n)]
    for reply, page in zip(replies, pages * 2, strict=True):
        real = page.render(scale=599.99 / page.get_width()).to_pil()
        assert not ImageChops.difference(Image.open(BytesIO(reply.body)), real).getbbox()
        assert "immutable" in reply.headers["Cache-Control"]
    assert ask(address, targets[0].replace("-600.", "-60000.")).status == 404


@pytest.mark.parametrize("host", ["127.0.0.1:{}", "localhost:{}", "LocalHost:{}"])
def test_it_answers_to_its_own_names(address, host):
    assert ask(address, "/", hosts=[host.format(urlsplit(address).port)]).status == 200


def test_it_refuses_any_other_host(address):
    others = ["", "example.test:{}", "127.0.0.1", "localhost", "localhost:1", "127.0.0.1:{}0"]
    others += ["127.0.0.1.example.test:{}", "localhost.example.test:{}", "a.localhost:{}"]
    others += ["127.0.0.1:{}.example.test", "127.0.0.1:{}@example.test", "a@localhost:{}"]
    for hosts in [[], ["127.0.0.1:{}", "example.test"], *([host] for host in others)]:
        hosts = [host.format(urlsplit(address).port) for host in hosts]
        for target in ("/", "/status.json", f"/{CARDS}"):
            assert ask(address, target, hosts=hosts).status == 403, hosts


def test_it_only_reads(address):
    for method in ("POST", "PUT", "DELETE", "OPTIONS", "TRACE", "MADE-UP"):
        assert ask(address, "/", method).status == 405
    head = ask(address, f"/{CARDS}", "HEAD")
    assert int(head.headers["Content-Length"]) == len(ask(address, f"/{CARDS}").body)


@pytest.mark.parametrize("target", ["/", "/status.json", f"/{CARDS}", "/nothing"])
def test_every_reply_is_closed_to_other_sites(address, target):
    headers = ask(address, target).headers
    policy = dict(rule.split(" ", 1) for rule in headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == "'none'" and set(policy.values()) == {"'none'", "'self'"}
    assert headers["Cross-Origin-Resource-Policy"] == "same-origin"
    assert [name for name in headers if name.startswith("Access-Control")] == []


STEPS = ["..", "%2e%2e", "%252e%252e", "..%2f..", "..%5c", "%00", "%ff", "output", "components"]
ENDS = ["", "content/kit.toml", "manifest.json", "server.py", "static/index.html"]


@given(st.lists(st.sampled_from(STEPS), min_size=1, max_size=3), st.sampled_from(ENDS))
def test_no_path_leads_to_a_file_or_a_folder(address, steps, end):
    path = "/".join([*steps, end])
    assert ask(address, f"/{path}").status == ask(address, f"/pages.json?file={path}").status == 404


def test_it_serves_nothing_but_what_was_built(folder):
    out = folder / "output"
    built = (out / CARDS).read_bytes()
    write_files(out, {"notes.txt": "mine", "mine.pdf": built, TEST: built})
    (out / CARDS).rename(folder / "elsewhere.pdf")
    (out / CARDS).symlink_to(folder / "elsewhere.pdf")
    with served(folder) as address:
        for name in ("notes.txt", "mine.pdf", TEST, CARDS):
            assert ask(address, f"/{name}").status == 404


def test_a_file_that_is_swapped_after_the_build_is_not_served(folder):
    built = (folder / "output" / CARDS).read_bytes()
    with served(folder) as address:
        (folder / "output" / CARDS).unlink()
        (folder / "output" / CARDS).symlink_to(folder / "content/kit.toml")
        assert ask(address, f"/{CARDS}").body == built


def test_idle_connections_hold_up_neither_others_nor_the_end(folder):
    with ExitStack() as idle, served(folder) as address:
        for _ in range(30):
            idle.enter_context(connected(address))
        assert ask(address, "/status.json").status == 200


def test_a_browser_that_hangs_up_prints_nothing(address, capfd):
    picture = pictures(address, CARDS)[0]
    for request in ("GET /", f"GET {picture} HTTP/1.1\r\nHost: {urlsplit(address).netloc}\r\n\r\n"):
        with connected(address) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            connection.sendall(request.encode())
    assert ask(address, picture).status == 200
    until(lambda: not any("process_request" in each.name for each in threading.enumerate()))
    assert capfd.readouterr() == ("", "")


def test_the_port_is_the_same_each_time_unless_it_is_taken(folder):
    with served(folder) as first, served(folder) as second:
        assert first != second
        assert ask(first, "/").status == ask(second, "/").status == 200
    with served(folder) as again, served(folder, urlsplit(second).port) as chosen:
        assert (again, chosen) == (first, second)


def test_a_port_in_use_is_an_error(address, folder):
    port = urlsplit(address).port
    result = run("watch", "--project", folder, "--preview", "--port", port)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"--port: port {port} is in use" in result.stderr


def test_a_port_needs_the_preview(folder):
    result = run("watch", "--project", folder, "--port", 8000)
    assert result.exit_code == 2 and "Add --preview" in result.stderr
