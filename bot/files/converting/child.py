"""The child process: it reads one job, writes one answer, and ends."""

import faulthandler
import os
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import msgspec

from bot.files.converting.jobs import Answer, Job
from rules.base.replies import Refusal
from rules.missions.document import reader
from rules.missions.document.model import Bundle


def convert(job: Job) -> Bundle:
    """Only the library that the job needs is loaded."""
    converter: Callable[..., Bundle] = import_module(f"bot.files.converting.{job.kind}").convert
    if job.kind == "pdf":
        return converter(job.data, range(*job.pages) if job.pages else None)
    return converter(job.data, job.beside) if job.kind == "web" else converter(job.data)


def _answer(job: Job) -> Answer:
    try:
        bundle = convert(job)
        reader.refuse_oversize(bundle.source)
    except Refusal as refusal:
        return Answer(refusal=str(refusal))
    except RecursionError:
        return Answer(refusal="That file's layout is nested too deeply to read. Print it to a PDF.")
    except Exception as error:
        last = traceback.extract_tb(error.__traceback__)[-1]
        place = "/".join(Path(last.filename).parts[-2:])
        return Answer(fault=f"{type(error).__name__} at {place}:{last.lineno}")
    return Answer(bundle)


def _main(seconds: float) -> None:
    # If the bot is killed, nobody is left to end this. The timer needs no help from Python.
    faulthandler.dump_traceback_later(seconds, exit=True)
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as answers:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # A library may print.
        job = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=Job)
        answers.write(msgspec.msgpack.encode(_answer(job)))


if __name__ == "__main__":
    _main(float(sys.argv[1]))
