import os
import time

import psutil
import pytest

from inglenook import Refusal
from inglenook.core.child_process import ChildProcess
from inglenook.pictures.converting import convert
from tests.support.rules import refused

pytestmark = pytest.mark.sweep


def child_with(seconds):
    return ChildProcess(seconds, Refusal("too_slow", "Too slow."), Refusal("crashed", "Crashed."))


def test_one_child_answers_and_refuses_until_it_is_closed():
    with child_with(60) as child:
        pid = child.call(os.getpid)
        with refused("not_a_picture"):
            child.call(convert, b"Dear Ann", False)
        assert child.call(os.getpid) == pid != os.getpid()
    assert not psutil.pid_exists(pid)


def test_after_a_crash_another_child_takes_over():
    with child_with(60) as child:
        with refused("crashed"):
            child.call(os._exit, 1)
        assert child.call(max, 1, 2) == 2


def test_work_that_takes_too_long_is_ended():
    with child_with(0.1) as child, refused("too_slow"):
        child.call(time.sleep, 600)
