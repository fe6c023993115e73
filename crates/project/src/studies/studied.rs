//! The answer of a study.

use tiltyard_report::writeup::{Writeup, side_by_side};

/// A study's figures, and the same laid out for people and programs.
#[derive(Debug)]
#[non_exhaustive]
pub struct Studied<T> {
    /// One, or one for each variant and match-up where the study is made for each. Never empty.
    pub cases: Vec<Case<T>>,
    /// All the cases as JSON, as a document and as a table.
    pub writeup: Writeup,
}

/// A study's figures for one variant and one match-up.
#[derive(Debug)]
#[non_exhaustive]
pub struct Case<T> {
    /// Its variant's name, if there are variants. The setup as it is goes by `base`.
    pub variant: Option<String>,
    /// Its match-up's name, if the study is made for each of several.
    pub matchup: Option<String>,
    /// Its figures.
    pub result: T,
}

pub(crate) trait WrittenUp {
    fn writeup(&self) -> Option<&Writeup>;
}

impl<T> WrittenUp for Studied<T> {
    fn writeup(&self) -> Option<&Writeup> {
        Some(&self.writeup)
    }
}

impl<T> Studied<T> {
    /// The figures of the first case, which is the only one without variants or a file of match-ups.
    pub fn result(&self) -> &T {
        &self.cases[0].result
    }

    pub(super) fn new(result: T, write: impl FnOnce(&T) -> Writeup) -> Self {
        Self { writeup: write(&result), cases: vec![Case { variant: None, matchup: None, result }] }
    }

    pub(super) fn by_variant(studies: Vec<(String, Self)>) -> Self {
        Self::joined("variant", studies, |case| &mut case.variant)
    }

    pub(super) fn by_matchup(studies: Vec<(String, Self)>) -> Self {
        Self::joined("matchup", studies, |case| &mut case.matchup)
    }

    fn joined(
        kind: &str,
        studies: Vec<(String, Self)>,
        label: fn(&mut Case<T>) -> &mut Option<String>,
    ) -> Self {
        let (mut cases, mut writeups) = (Vec::new(), Vec::new());
        for (name, mut study) in studies {
            study.cases.iter_mut().for_each(|case| *label(case) = Some(name.clone()));
            cases.append(&mut study.cases);
            writeups.push((name, study.writeup));
        }
        Self { cases, writeup: side_by_side(kind, writeups) }
    }
}
