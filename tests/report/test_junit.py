"""JUnit XML, as a CI server reads it."""

from xml.etree import ElementTree

from checker.base.records import Limits, Report
from checker.problem.loading import load_problem
from checker.report.junit import junit_xml


def test_a_class_has_no_dot_at_which_jenkins_would_cut_it():
    report = Report("click.c", Limits(1, 64), sandboxed=True, compile_error="no")
    root = ElementTree.fromstring(junit_xml([(load_problem("click"), report, [])]))
    assert root.find("testsuite").get("name") == "click: click.c"
    assert root.find("testsuite/testcase").get("classname") == "click: click_c"
