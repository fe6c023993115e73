//! The questions of the rule templates.

use tiltyard_author::templates::Question;

use super::Asker;
use crate::Error;

/// The recommended answer is the default.
pub fn rule(asker: Asker, question: &Question) -> Result<String, Error> {
    if question.alternatives.is_empty() {
        let read = |text: &str| {
            text.parse::<u16>()
                .ok()
                .filter(|&count| count > 0)
                .map(|count| count.to_string())
                .ok_or_else(|| "give a number from 1".into())
        };
        return asker.text(&question.ask, &question.recommended(), read);
    }
    let mut options: Vec<_> = question
        .alternatives
        .iter()
        .map(|alternative| format!("{}: {}", alternative.id, alternative.help))
        .collect();
    options.extend(question.takes_list().then(|| "a list of my own".into()));
    match asker.select(&question.ask, &options, 0)? {
        at if at < question.alternatives.len() => Ok(question.alternatives[at].id.clone()),
        _ => asker.text("The ids of HP, attack, defence, speed and any others, with commas:", "", |text| {
            question.keys(text).map(|_| text.into()).map_err(|why| why.to_string())
        }),
    }
}
