"""Races between processes, which share nothing but the test's database."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import django
from django.db import connection
from django.utils.module_loading import import_string


def in_processes(*calls):
    """Start the calls together. Each is a dotted name and its arguments. Gives each one's refusal, or None."""
    context = multiprocessing.get_context("spawn")
    set_up = (connection.settings_dict["NAME"], context.Barrier(len(calls)))
    with ProcessPoolExecutor(len(calls), context, _start, set_up) as pool:
        return list(pool.map(_run, calls))


def _start(database, gate):
    global _gate
    _gate = gate
    django.setup()
    connection.settings_dict["NAME"] = database


def _run(call):
    function, refusal = import_string(call[0]), import_string("piquet_site.core.errors.Refusal")
    _gate.wait(timeout=120)
    try:
        function(*call[1:])
    except refusal as error:
        return error.message
    return None
