"""Like ways.py, for a process that gevent has patched."""

import gevent
import gevent.pool
import greenlet

from agent_side import deliver, deliver_from_child

from .ways import answer_of, in_an_executor, in_c, on_a_thread


def in_a_greenlet(port, line):
    return gevent.spawn(deliver, port, line).get()


def after_a_switch(port, line):
    gevent.sleep(0.001)
    return in_c(port, line)


def in_a_grandchild(port, line):
    return gevent.spawn_later(0.001, lambda: gevent.spawn(after_a_switch, port, line).get()).get()


def in_a_group(port, line):
    return gevent.pool.Pool(1).map(lambda each: in_c(port, each), [line])[0]


def in_a_raw_greenlet(port, line):
    return answer_of(gevent.spawn_raw, port, line)


def in_a_plain_greenlet(port, line):
    return greenlet.greenlet(in_c).switch(port, line)


def on_the_hubs_threads(port, line):
    return gevent.get_hub().threadpool.apply(in_c, (port, line))


GREENLETS = [
    deliver,
    deliver_from_child,
    in_a_greenlet,
    after_a_switch,
    in_a_grandchild,
    in_a_group,
    in_a_raw_greenlet,
    in_a_plain_greenlet,
    on_the_hubs_threads,
    on_a_thread,
    in_an_executor,
]
