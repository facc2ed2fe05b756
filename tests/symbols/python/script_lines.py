"""Calls the probe, whose path is the argument, with the interpreter's lock held and released."""
import ctypes
import inspect
import sys
import threading
import unittest

holding_lock = ctypes.PyDLL(sys.argv[1]).caller_line
releasing_lock = ctypes.CDLL(sys.argv[1]).caller_line


def this_line():
    return inspect.currentframe().f_back.f_lineno


class ScriptLines(unittest.TestCase):
    def test_alone(self):
        self.assertEqual(holding_lock(), this_line())
        self.assertEqual(releasing_lock(), this_line())

    def test_packages_are_skipped(self):
        code = compile("probe()", "/env/site-packages/array.py", "eval")
        self.assertEqual(eval(code, {"probe": holding_lock}), this_line())

    def test_never_waits_behind_another_thread(self):
        done = threading.Event()
        other = threading.Thread(target=done.wait)
        other.start()
        self.addCleanup(other.join)
        self.addCleanup(done.set)
        self.assertEqual(holding_lock(), this_line())
        self.assertNotEqual(releasing_lock(), this_line())


unittest.main(argv=sys.argv[:1])
