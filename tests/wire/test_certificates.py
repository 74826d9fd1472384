"""The bot trusts what the system does and no more, and says why when it does not."""

import ssl
from datetime import UTC, datetime, timedelta

import pytest
import trustme
from discord.http import Route

from bot.base.certificates import system_context
from bot.host.process import CannotConnect, check_token
from tests.wire import payloads
from tests.wire.standin import TOKEN


@pytest.fixture(params=["this system's way", "truststore"])
def trusting(request, discord, front, monkeypatch):
    monkeypatch.setattr(Route, "BASE", discord.url)
    monkeypatch.setenv("SSL_CERT_FILE", str(front.trust))
    system_context.cache_clear()
    with monkeypatch.context() as elsewhere:
        if request.param == "truststore":
            elsewhere.setattr("sys.platform", "freebsd")
        system_context()
    yield
    system_context.cache_clear()


@pytest.mark.usefixtures("trusting")
async def test_each_bad_certificate_is_refused_with_its_cause_and_a_good_one_is_taken(front):
    now, day = datetime.now(UTC), timedelta(days=1)
    for certificate, cause in [
        ({"authority": trustme.CA()}, "issuer that this computer does not trust. An antivirus"),
        ({"name": "sign-in.example"}, "Another site's certificate .* Wi-Fi sign-in page"),
        ({"not_before": now - 2 * day, "not_after": now - day}, "computer's clock"),
        ({"not_before": now + day, "not_after": now + 2 * day}, "computer's clock"),
    ]:
        await front.shows(**certificate)
        with pytest.raises(CannotConnect, match=cause):
            await check_token(TOKEN)
    await front.shows()
    assert (await check_token(TOKEN))[1] == payloads.APPLICATION
    assert system_context().verify_mode == ssl.CERT_REQUIRED
