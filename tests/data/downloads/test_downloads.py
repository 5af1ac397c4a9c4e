import gzip
import io
import json
import logging
import random
import tarfile
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from titlegen.cli.data import data
from titlegen.data.downloads.client import DownloadError
from titlegen.files.locking import sole_writer

SAMPLE = "/datasets/HUPD/hupd/resolve/main/data/sample-jan-2016.tar.gz"
CONTENT = gzip.compress(random.Random(0).randbytes(600_000))
CUT = 1 << 17
JANUARY = ("uspto", "--from", "2024-01-01", "--to", "2024-01-31")


def download(*arguments):
    result = CliRunner().invoke(data, ["download", *arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return [Path(line) for line in result.stdout.splitlines()]


def zipped(text):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("member", text)
    return buffer.getvalue()


def publish(world, days, revision=""):
    for day in days:
        name = f"ipg24{day.replace('-', '')}{revision}.zip"
        world.weeks[name] = f"2024-{day}"
        world.files[f"/api/files/{name}"] = zipped(day)


@pytest.mark.parametrize(
    ("arguments", "address"),
    [
        (["hupd"], SAMPLE),
        (["hupd", "--year", "2017"], "/datasets/HUPD/hupd/resolve/main/data/2017.tar.gz"),
        (["glove"], "/stanfordnlp/glove/resolve/main/glove.6B.zip"),
    ],
)
def test_a_file_is_fetched_once(world, arguments, address):
    world.files[address] = CONTENT
    [path] = download(*arguments)
    assert path.read_bytes() == CONTENT
    assert path.is_relative_to(world.cache)
    assert download(*arguments) == [path]
    assert len(world.service.requests) == 1
    assert "X-API-KEY" not in world.service.requests[0].headers


@pytest.mark.parametrize(("has_ranges", "wasted"), [(True, 0), (False, 2 * CUT)])
def test_a_broken_connection_resumes_where_the_server_allows(world, has_ranges, wasted):
    world.files[SAMPLE], world.cuts, world.has_ranges = CONTENT, [CUT, CUT], has_ranges
    assert download("hupd")[0].read_bytes() == CONTENT
    assert world.bytes_sent == len(CONTENT) + wasted


@pytest.mark.parametrize(
    "later", [CONTENT, gzip.compress(random.Random(1).randbytes(700_000))], ids=["same", "changed"]
)
def test_a_later_run_resumes_unless_the_file_has_changed(world, later):
    world.files[SAMPLE], world.cuts = CONTENT, [CUT] * 4
    with pytest.raises(DownloadError, match="run again to resume"):
        download("hupd")
    assert not list(world.cache.rglob("*.gz"))
    world.files[SAMPLE], world.bytes_sent = later, 0
    assert download("hupd")[0].read_bytes() == later
    assert world.bytes_sent == len(later) - (4 * CUT if later == CONTENT else 0)


@pytest.mark.parametrize("surplus", [b"", b"more"])
def test_a_part_that_lacks_nothing_is_kept_only_if_it_fits(world, surplus):
    world.files[SAMPLE] = CONTENT
    (world.cache / "hupd").mkdir(parents=True)
    (world.cache / "hupd/.sample-jan-2016.tar.gz.part").write_bytes(CONTENT + surplus)
    assert download("hupd")[0].read_bytes() == CONTENT
    assert world.bytes_sent == (len(CONTENT) if surplus else 0)


def test_a_downloaded_sample_imports_as_it_is(world, tmp_path):
    claims = "1. A lamp comprising a bulb. 2. The lamp of claim 1, wherein the bulb is red."
    content = json.dumps({"title": "LAMP", "abstract": "It shines.", "claims": claims}).encode()
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        member = tarfile.TarInfo("sample/2016/14000001.json")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    world.files[SAMPLE] = buffer.getvalue()
    download("hupd")
    CliRunner().invoke(data, ["import", str(world.cache), "--out", str(tmp_path / "pairs")])
    pair = json.loads((tmp_path / "pairs").read_text())
    assert (pair["title"], pair["claim"]) == ("LAMP", "A lamp comprising a bulb.")


def test_a_login_page_is_not_cached(world):
    world.files[SAMPLE] = b"<html>Sign in to this network</html>"
    with pytest.raises(DownloadError, match="no archive"):
        download("hupd")
    world.files[SAMPLE] = CONTENT
    assert download("hupd")[0].read_bytes() == CONTENT


def test_two_downloads_do_not_share_a_service(world):
    with (
        sole_writer(world.cache / "uspto", DownloadError),
        pytest.raises(DownloadError, match="another run"),
    ):
        download(*JANUARY)
    assert not world.service.requests


def test_the_weeks_between_the_dates_are_fetched_once(world):
    publish(world, ["01-09", "01-02", "02-06"])
    world.weeks |= {"documentation.pdf": "2024-01-03", "../outside.zip": "2024-01-04"}
    paths = download(*JANUARY)
    assert [zipfile.ZipFile(path).read("member") for path in paths] == [b"01-02", b"01-09"]
    assert download("uspto", "--from", "2024-01-02") == paths[:1]
    assert len(world.store.requests) == 2


def test_a_revised_week_comes_in_its_latest_revision_only(world):
    world.page_size = 2
    for revision in "_r2", "_r10", "":
        publish(world, ["01-02"], revision)
    publish(world, ["01-09"])
    assert [path.name for path in download(*JANUARY)] == ["ipg240102_r10.zip", "ipg240109.zip"]
    assert len(world.store.requests) == 2


@pytest.mark.parametrize(
    "service",
    [
        {"page_size": 2},
        {"page_size": 3},
        {"page_size": 3, "end_status": 404},
        {"has_offsets": False},
    ],
    ids=str,
)
def test_a_long_listing_is_read_to_its_end(world, service):
    vars(world).update(service)
    world.weeks = {f"notes{number}.pdf": "2024-01-01" for number in range(3)}
    days = ["01-02", "01-09", "01-16", "01-23", "01-30"]
    publish(world, days)
    assert [zipfile.ZipFile(path).read("member").decode() for path in download(*JANUARY)] == days


@pytest.mark.parametrize("listed_host", ["service", "store"])
def test_the_key_reaches_no_other_host_and_no_log(world, listed_host, caplog):
    caplog.set_level(logging.DEBUG)
    publish(world, ["01-02"])
    world.files_host = getattr(world, listed_host)
    result = CliRunner().invoke(data, ["download", *JANUARY])
    assert result.exit_code == 0
    assert all(request.headers["X-API-KEY"] == world.key for request in world.service.requests)
    [request] = world.store.requests
    assert "PTGRXML" in caplog.text
    assert world.key not in str(request.headers) + caplog.text + result.output


def test_no_more_than_five_files_start_in_ten_seconds(world):
    publish(world, [f"01-{day:02}" for day in range(1, 9)])
    assert len(download(*JANUARY)) == 8
    times = [request.time for request in world.store.requests]
    assert all(sixth - first >= 10 for first, sixth in zip(times, times[5:], strict=False))


@pytest.mark.parametrize(
    ("refusal", "wait"),
    [((429,), 5), ((429, {"Retry-After": 1}), 5), ((429, {"Retry-After": 30}), 30), ((503,), 5)],
)
def test_a_busy_service_is_waited_for(world, refusal, wait):
    publish(world, ["01-02"])
    world.service.refusals = [refusal]
    assert len(download(*JANUARY)) == 1
    assert [request.time for request in world.service.requests[:2]] == [0, wait]


@pytest.mark.parametrize(
    ("refusals", "cause"),
    [
        ([(429,)] * 4, "too many requests"),
        ([(429, {"Retry-After": 86400})], "too many requests"),
        ([(404,)], "status 404"),
        ([(200, {}, b"<html>")], "not the list of files"),
        ([(200, {}, b"[]")], "not the list of files"),
        ([], "no weekly file from 2024-01-01 to 2024-01-31"),
    ],
)
def test_a_failed_listing_names_its_cause(world, refusals, cause):
    world.service.refusals = list(refusals)
    with pytest.raises(DownloadError, match=cause):
        download(*JANUARY)
    assert len(world.service.requests) == max(len(refusals), 1)


@pytest.mark.parametrize(
    ("key", "cause"), [("", "set USPTO_API_KEY"), ("hunter2", "refused"), ("hunter2\n2", "holds a")]
)
def test_a_bad_key_is_reported_but_not_shown(monkeypatch, key, cause):
    monkeypatch.setenv("USPTO_API_KEY", key)
    with pytest.raises(DownloadError, match=cause) as caught:
        download(*JANUARY)
    assert "hunter2" not in str(caught.value)


def test_a_failure_keeps_what_came_and_hides_the_signed_address(world):
    publish(world, ["01-02", "01-09"])
    del world.files["/api/files/ipg240109.zip"]
    with pytest.raises(DownloadError, match="status 404") as caught:
        download(*JANUARY)
    assert "s3cret" not in str(caught.value)
    assert [path.name for path in world.cache.rglob("*.zip")] == ["ipg240102.zip"]


def test_a_redirect_loop_gets_one_line(world):
    world.service.refusals = [(302, {"Location": "/again?signature=s3cret"})] * 200
    with pytest.raises(DownloadError, match=r"^can't download from 127.0.0.1 \(\w+\)$"):
        download("glove")
