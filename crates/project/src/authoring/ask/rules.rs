//! The questions of the rule templates.

use tiltyard_author::templates::Question;

use super::Asker;
use crate::Error;

/// `current` is the default. Without one the rule was written by hand, and `None` keeps it.
pub fn rule(asker: Asker, question: &Question, current: Option<&str>) -> Result<Option<String>, Error> {
    if question.alternatives.is_empty() {
        let read = |text: &str| {
            text.parse::<u16>()
                .ok()
                .filter(|&count| count > 0)
                .map(|count| Some(count.to_string()))
                .ok_or_else(|| "give a number from 1".into())
        };
        return asker.text(&question.ask, current.unwrap_or_default(), read);
    }
    let mut options: Vec<_> = question
        .alternatives
        .iter()
        .map(|alternative| format!("{}: {}", alternative.id, alternative.help))
        .collect();
    options.extend(question.takes_list().then(|| "a list of my own".into()));
    let own = options.len();
    options.extend(current.is_none().then(|| "keep what was written by hand".into()));
    let default =
        question.alternatives.iter().position(|alternative| Some(&*alternative.id) == current).unwrap_or(own);
    match asker.select(&question.ask, &options, default)? {
        at if at == own => Ok(None),
        at if at < question.alternatives.len() => Ok(Some(question.alternatives[at].id.clone())),
        _ => asker.text("The ids of HP, attack, defence, speed and any others, with commas:", "", |text| {
            question.keys(text).map(|_| Some(text.into())).map_err(|why| why.to_string())
        }),
    }
}
