import pytest

from tests.wire.process import Bot, seed
from tests.wire.standin import StandIn
from tests.wire.standin.tls import Front


@pytest.fixture
async def discord():
    async with StandIn.listening() as standin:
        yield standin
    assert standin.violations == []


@pytest.fixture
async def front(discord, tmp_path):
    front = Front(discord, tmp_path)
    yield front
    front.close()


@pytest.fixture
async def idle_bot(discord, tmp_path):
    bot = Bot(discord, tmp_path)
    yield bot
    await bot.kill()


@pytest.fixture
def tables(idle_bot):
    return seed(idle_bot.database, 4)


@pytest.fixture
async def bot(idle_bot, tables):
    await idle_bot.start()
    yield idle_bot
    assert "Traceback" not in idle_bot.log
