//! JUnit XML: a suite for each setup, and a case for each finding.

use std::io::{self, Write};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use tiltyard_syntax::diagnostic::Severity;

use super::{Finding, Report};
use crate::text::{UniqueNames, xml_text};

/// A finding that fails the check is a failure, and any other is a skipped case.
pub fn write(out: &mut dyn Write, reports: &[Report], strict: bool) -> io::Result<()> {
    let mut document = quick_junit::Report::new("tiltyard");
    for report in reports {
        let (mut suite, mut names) = (TestSuite::new(xml_text(&report.name)), UniqueNames::default());
        if report.findings.is_empty() {
            let mut case = TestCase::new("check", TestCaseStatus::success());
            case.set_classname(xml_text(&report.name));
            suite.add_test_case(case);
        }
        for finding in report.findings.iter().map(|finding| Finding::new(finding, &report.sources)) {
            let fails =
                finding.severity == Severity::Error || (strict && finding.severity == Severity::Warning);
            let mut status = if fails {
                TestCaseStatus::non_success(NonSuccessKind::Failure)
            } else {
                TestCaseStatus::skipped()
            };
            let place = format!("{}:{}:{}", finding.file, finding.line, finding.column);
            status.set_type(finding.severity.name()).set_message(xml_text(&finding.message));
            status.set_description(xml_text(&format!("{place}: {}", finding.text().replace('\n', "; "))));
            let mut case = TestCase::new(names.of(xml_text(&format!("{} at {place}", finding.rule))), status);
            case.set_classname(xml_text(&finding.file));
            suite.add_test_case(case);
        }
        document.add_test_suite(suite);
    }
    document.serialize(out).map_err(io::Error::other)
}
